// What a program may ask about a kernel, and kernels that it loads itself.
#include <fcntl.h>
#include <sys/mman.h>
#include <unistd.h>

#include "sim/hip/api.h"
#include "sim/hip/lock.h"
#include "sim/hip/registry.h"
#include "sim/machine/dispatch.h"

HIP_CALL HipError hipModuleOccupancyMaxActiveBlocksPerMultiprocessor(int* blocks,
                                                                     const Kernel* kernel,
                                                                     int threads,
                                                                     size_t shared_bytes) {
  if (!kernel) return answer(hipErrorInvalidDeviceFunction);
  if (threads <= 0) return answer(hipErrorInvalidValue);
  bool fits = threads <= MOST_THREADS && shared_bytes <= kernel->code->gpu->shared_per_block;
  return GIVE(blocks,
              fits ? (int)blocks_per_multiprocessor(kernel, (uint64_t)threads, shared_bytes) : 0);
}

HIP_CALL HipError hipOccupancyMaxActiveBlocksPerMultiprocessor(int* blocks, const void* function,
                                                               int threads, size_t shared_bytes) {
  LOCKED;
  return hipModuleOccupancyMaxActiveBlocksPerMultiprocessor(blocks, kernel_for(function), threads,
                                                            shared_bytes);
}

HIP_CALL HipError hipOccupancyMaxActiveBlocksPerMultiprocessorWithFlags(int* blocks,
                                                                        const void* function,
                                                                        int threads,
                                                                        size_t shared_bytes) {
  return hipOccupancyMaxActiveBlocksPerMultiprocessor(blocks, function, threads, shared_bytes);
}

HIP_CALL HipError hipModuleOccupancyMaxPotentialBlockSize(int* blocks, int* threads,
                                                          const Kernel* kernel, size_t shared_bytes,
                                                          int limit) {
  if (!kernel) return answer(hipErrorInvalidDeviceFunction);
  if (!blocks) return answer(hipErrorInvalidValue);
  uint64_t size =
      smaller(limit > 0 ? (uint64_t)limit : MOST_THREADS, kernel->metadata->most_threads);
  *blocks = (int)(kernel->code->gpu->multiprocessors *
                  blocks_per_multiprocessor(kernel, size, shared_bytes));
  return GIVE(threads, (int)size);
}

HIP_CALL HipError hipOccupancyMaxPotentialBlockSize(int* blocks, int* threads, const void* function,
                                                    size_t shared_bytes, int limit) {
  LOCKED;
  return hipModuleOccupancyMaxPotentialBlockSize(blocks, threads, kernel_for(function),
                                                 shared_bytes, limit);
}

typedef struct {
  int binary_version;
  int cache_mode;
  size_t constant_bytes;
  size_t private_bytes;
  int most_dynamic_shared_bytes;
  int most_threads;
  int registers;
  int shared_carveout;
  int ptx_version;
  size_t shared_bytes;
} FunctionAttributes;

HIP_CALL HipError hipFuncGetAttributes(FunctionAttributes* attributes, const void* function) {
  LOCKED;
  const Kernel* kernel = kernel_for(function);
  if (!kernel) return answer(hipErrorInvalidDeviceFunction);
  const Gpu* gpu = kernel->code->gpu;
  int version = (int)(10 * gpu->generation + gpu->minor_version);
  FunctionAttributes known = {
      .binary_version = version,
      .private_bytes = kernel->descriptor->private_bytes,
      .most_dynamic_shared_bytes = (int)(gpu->shared_per_block - kernel->descriptor->shared_bytes),
      .most_threads = (int)kernel->metadata->most_threads,
      .registers = (int)kernel->metadata->vector_registers,
      .ptx_version = version,
      .shared_bytes = kernel->descriptor->shared_bytes,
  };
  return GIVE(attributes, known);
}

// On AMD GPUs these are hints that change nothing.
static HipError accept_hint(const void* function) {
  LOCKED;
  return answer(kernel_for(function) ? hipSuccess : hipErrorInvalidDeviceFunction);
}

HIP_CALL HipError hipFuncSetAttribute(const void* function) { return accept_hint(function); }
HIP_CALL HipError hipFuncSetCacheConfig(const void* function) { return accept_hint(function); }
HIP_CALL HipError hipFuncSetSharedMemConfig(const void* function) { return accept_hint(function); }

HIP_CALL HipError hipGetFuncBySymbol(Kernel** result, const void* function) {
  LOCKED;
  Kernel* kernel = kernel_for(function);
  return kernel ? GIVE(result, kernel) : answer(hipErrorInvalidDeviceFunction);
}

HIP_CALL const char* hipKernelNameRef(const Kernel* kernel) {
  return kernel ? kernel->metadata->name : NULL;
}

HIP_CALL const char* hipKernelNameRefByPtr(const void* function) {
  LOCKED;
  return hipKernelNameRef(kernel_for(function));
}

static HipError load_module(CodeObject** module, const void* image, size_t size) {
  LOCKED;
  if (!module || !image) return answer(hipErrorInvalidValue);
  Bundle bundle = read_bundle(image, size);
  return bundle.count ? GIVE(module, load_bundle(&bundle)) : answer(hipErrorInvalidImage);
}

HIP_CALL HipError hipModuleLoadData(CodeObject** module, const void* image) {
  return load_module(module, image, SIZE_MAX);
}

HIP_CALL HipError hipModuleLoadDataEx(CodeObject** module, const void* image) {
  return hipModuleLoadData(module, image);
}

HIP_CALL HipError hipModuleLoad(CodeObject** module, const char* path) {
  int file = path ? open(path, O_RDONLY | O_CLOEXEC) : -1;
  if (file < 0) return answer(hipErrorFileNotFound);
  size_t size = (size_t)lseek(file, 0, SEEK_END);
  void* image = mmap(NULL, size, PROT_READ, MAP_PRIVATE, file, 0);
  close(file);
  if (image == MAP_FAILED) return answer(hipErrorInvalidImage);
  HipError error = load_module(module, image, size);
  munmap(image, size);
  return error;
}

// It stays loaded, because its kernels may still be queued, and are in the statistics.
HIP_CALL HipError hipModuleUnload(const CodeObject* module) {
  return answer(module ? hipSuccess : hipErrorInvalidHandle);
}

HIP_CALL HipError hipModuleGetFunction(Kernel** result, const CodeObject* module,
                                       const char* name) {
  if (!module || !name) return answer(hipErrorInvalidValue);
  Kernel* kernel = find_kernel(module, name);
  return kernel ? GIVE(result, kernel) : answer(hipErrorNotFound);
}

HIP_CALL HipError hipModuleGetGlobal(void** address, size_t* size, const CodeObject* module,
                                     const char* name) {
  if (!module || !name) return answer(hipErrorInvalidValue);
  const Symbol* symbol = find_symbol(module, name);
  if (!symbol) return answer(hipErrorNotFound);
  if (address) *address = pointer_to(symbol->address);
  if (size) *size = symbol->size;
  return answer(hipSuccess);
}
