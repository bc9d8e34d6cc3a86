// Allocating and freeing, and what a program may ask about a pointer.
#include "sim/common/settings.h"
#include "sim/hip/device.h"
#include "sim/hip/lock.h"
#include "sim/hip/queues.h"
#include "sim/hip/registry.h"

enum { HOST_MAPPED = 2, HOST_COHERENT = 0x40000000, REGISTER_COARSE_GRAINED = 8 };
#define HOST_NON_COHERENT 0x80000000U

static HipError allocate_for_program(void** pointer, size_t size, MemoryKind kind, unsigned flags,
                                     const char* call) {
  LOCKED;
  if (!pointer) return answer(hipErrorInvalidValue);
  *pointer = NULL;
  if (!size) return answer(hipSuccess);
  bool fits = size <= DEVICE_BYTES - (kind == MEMORY_DEVICE ? device_bytes_in_use() : 0);
  Allocation* allocation = fits ? allocate(size, 1, kind, call) : NULL;
  if (!allocation) return answer(hipErrorOutOfMemory);
  allocation->is_the_programs = true;
  allocation->flags = flags;
  // The GPU caches pinned memory that is not coherent, and makes atomics on it in that cache.
  if (kind == MEMORY_PINNED) {
    allocation->is_fine_grained =
        !(flags & HOST_NON_COHERENT) && (!flags || flags & (HOST_MAPPED | HOST_COHERENT));
  }
  *pointer = pointer_to(allocation->begin);
  uint64_t random = settings()->seed + allocation->begin;
  if (settings()->dirty_memory) fill_with_garbage(*pointer, size, &random);
  return answer(hipSuccess);
}

HIP_CALL HipError hipMalloc(void** pointer, size_t size) {
  return allocate_for_program(pointer, size, MEMORY_DEVICE, 0, __func__);
}

HIP_CALL HipError hipExtMallocWithFlags(void** pointer, size_t size, unsigned flags) {
  return allocate_for_program(pointer, size, MEMORY_DEVICE, flags, __func__);
}

HIP_CALL HipError hipMallocAsync(void** pointer, size_t size) {
  return allocate_for_program(pointer, size, MEMORY_DEVICE, 0, __func__);
}

HIP_CALL HipError hipMallocFromPoolAsync(void** pointer, size_t size) {
  return allocate_for_program(pointer, size, MEMORY_DEVICE, 0, __func__);
}

HIP_CALL HipError hipMallocManaged(void** pointer, size_t size, unsigned flags) {
  return allocate_for_program(pointer, size, MEMORY_MANAGED, flags, __func__);
}

HIP_CALL HipError hipHostMalloc(void** pointer, size_t size, unsigned flags) {
  return allocate_for_program(pointer, size, MEMORY_PINNED, flags, __func__);
}

HIP_CALL HipError hipHostAlloc(void** pointer, size_t size, unsigned flags) {
  return allocate_for_program(pointer, size, MEMORY_PINNED, flags, __func__);
}

HIP_CALL HipError hipMallocHost(void** pointer, size_t size) {
  return allocate_for_program(pointer, size, MEMORY_PINNED, 0, __func__);
}

HIP_CALL HipError hipMemAllocHost(void** pointer, size_t size) {
  return hipMallocHost(pointer, size);
}

HIP_CALL HipError hipMallocPitch(void** pointer, size_t* pitch, size_t width, size_t height) {
  size_t size = 0;
  if (!pitch) return answer(hipErrorInvalidValue);
  *pitch = rounded_up(width, PITCH_ALIGNMENT);
  if (__builtin_mul_overflow(*pitch, height, &size)) return answer(hipErrorOutOfMemory);
  return allocate_for_program(pointer, size, MEMORY_DEVICE, 0, __func__);
}

static Allocation* allocation_at(const void* pointer) {
  Allocation* allocation = find_allocation(address_of(pointer));
  bool is_start =
      allocation && allocation->is_the_programs && allocation->begin == address_of(pointer);
  return is_start ? allocation : NULL;
}

HIP_CALL HipError hipFree(void* pointer) {
  LOCKED;
  if (!pointer) return answer(hipSuccess);
  finish_all_streams();
  Allocation* allocation = allocation_at(pointer);
  if (!allocation || allocation->kind == MEMORY_REGISTERED) return answer(hipErrorInvalidValue);
  release(allocation);
  return answer(hipSuccess);
}

HIP_CALL HipError hipHostFree(void* pointer) { return hipFree(pointer); }
HIP_CALL HipError hipFreeHost(void* pointer) { return hipFree(pointer); }

static bool release_in_order(Command* command) {
  Allocation* allocation = *DETAILS(Allocation*, command);
  if (!allocation->is_freed) release(allocation);
  return true;
}

HIP_CALL HipError hipFreeAsync(void* pointer, Stream* handle) {
  LOCKED;
  RESOLVE(stream, handle);
  Allocation* allocation = allocation_at(pointer);
  // A graph keeps its memory, for its next launch.
  if (allocation && !capture_of(stream)) {
    enqueue(stream, new_command(release_in_order, (const void*)&allocation, sizeof(Allocation*)));
  }
  return answer(allocation || !pointer ? hipSuccess : hipErrorInvalidValue);
}

HIP_CALL HipError hipHostRegister(void* pointer, size_t size, unsigned flags) {
  LOCKED;
  if (!pointer || !size) return answer(hipErrorInvalidValue);
  Allocation* allocation = adopt(pointer, size, __func__);
  if (!allocation) return answer(hipErrorHostMemoryAlreadyRegistered);
  allocation->is_the_programs = true;
  allocation->flags = flags;
  allocation->is_fine_grained = !(flags & REGISTER_COARSE_GRAINED);
  return answer(hipSuccess);
}

HIP_CALL HipError hipHostUnregister(void* pointer) {
  LOCKED;
  finish_all_streams();
  Allocation* allocation = allocation_at(pointer);
  if (!allocation || allocation->kind != MEMORY_REGISTERED)
    return answer(hipErrorHostMemoryNotRegistered);
  release(allocation);
  return answer(hipSuccess);
}

HIP_CALL HipError hipHostGetDevicePointer(void** result, void* pointer) {
  LOCKED;
  const Allocation* allocation = find_allocation(address_of(pointer));
  return allocation && is_on_host(allocation) ? GIVE(result, pointer)
                                              : answer(hipErrorInvalidValue);
}

HIP_CALL HipError hipHostGetFlags(unsigned* flags, void* pointer) {
  LOCKED;
  const Allocation* allocation = find_allocation(address_of(pointer));
  return allocation && is_on_host(allocation) ? GIVE(flags, allocation->flags)
                                              : answer(hipErrorInvalidValue);
}

HIP_CALL HipError hipMemGetInfo(size_t* free_bytes, size_t* total_bytes) {
  LOCKED;
  if (free_bytes) *free_bytes = DEVICE_BYTES - device_bytes_in_use();
  if (total_bytes) *total_bytes = DEVICE_BYTES;
  return answer(hipSuccess);
}

HIP_CALL HipError hipMemGetAddressRange(void** begin, size_t* size, void* pointer) {
  LOCKED;
  const Allocation* allocation = find_allocation(address_of(pointer));
  if (!allocation) return answer(hipErrorNotFound);
  if (begin) *begin = pointer_to(allocation->begin);
  if (size) *size = allocation->size;
  return answer(hipSuccess);
}

typedef struct {
  int type;
  int device;
  const void* device_pointer;
  const void* host_pointer;
  int is_managed;
  unsigned flags;
} PointerAttributes;

// HIP 6 renumbered the types, and gave one to memory that it does not know.
HIP_CALL HipError hipPointerGetAttributes(PointerAttributes* attributes, const void* pointer) {
  enum { UNREGISTERED, HOST, DEVICE, MANAGED, NO_DEVICE = -2 };
  LOCKED;
  bool is_old = hip_major_version() < 6;
  const Allocation* allocation = find_allocation(address_of(pointer));
  if (!pointer || (!allocation && is_old)) return answer(hipErrorInvalidValue);
  PointerAttributes known = {.type = UNREGISTERED, .device = NO_DEVICE};
  if (allocation) {
    bool on_host = is_on_host(allocation);
    known = (PointerAttributes){on_host ? HOST : DEVICE,
                                0,
                                pointer,
                                on_host ? pointer : NULL,
                                allocation->kind == MEMORY_MANAGED,
                                allocation->flags};
    if (is_old) known.type--;
    if (!is_old && known.is_managed) known.type = MANAGED;
  }
  return GIVE(attributes, known);
}

HIP_CALL HipError hipGetSymbolAddress(void** address, const void* host_variable) {
  LOCKED;
  const Symbol* symbol = variable_for(host_variable);
  return symbol ? GIVE(address, pointer_to(symbol->address)) : answer(hipErrorInvalidSymbol);
}

HIP_CALL HipError hipGetSymbolSize(size_t* size, const void* host_variable) {
  LOCKED;
  const Symbol* symbol = variable_for(host_variable);
  return symbol ? GIVE(size, symbol->size) : answer(hipErrorInvalidSymbol);
}
