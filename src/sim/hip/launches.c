// Launching kernels.
#include "sim/hip/device.h"
#include "sim/hip/lock.h"
#include "sim/hip/queues.h"
#include "sim/hip/registry.h"
#include "sim/machine/arguments.h"
#include "sim/machine/scheduler.h"

typedef struct {
  Dimensions grid;
  Dimensions block;
  size_t shared_bytes;
  Stream* stream;
} Configuration;

// A launch may stand among the arguments of another.
enum { DEEPEST_NESTING = 16 };
static _Thread_local Configuration configurations[DEEPEST_NESTING];
static _Thread_local unsigned configuration_count;

HIP_CALL HipError __hipPushCallConfiguration(Dimensions grid, Dimensions block, size_t shared_bytes,
                                             Stream* stream) {
  configurations[configuration_count++ % DEEPEST_NESTING] =
      (Configuration){grid, block, shared_bytes, stream};
  return hipSuccess;
}

HIP_CALL HipError __hipPopCallConfiguration(Dimensions* grid, Dimensions* block,
                                            size_t* shared_bytes, Stream** stream) {
  Configuration configuration = configurations[--configuration_count % DEEPEST_NESTING];
  *grid = configuration.grid;
  *block = configuration.block;
  *shared_bytes = configuration.shared_bytes;
  *stream = configuration.stream;
  return hipSuccess;
}

typedef struct {
  LaunchRequest request;
  Dispatch* dispatch;
  uint8_t arguments[];
} KernelCommand;

static bool advance_kernel(Command* command) {
  KernelCommand* kernel = DETAILS(KernelCommand, command);
  if (!kernel->dispatch) {
    kernel->request.arguments = kernel->arguments;
    kernel->dispatch = start_dispatch(&kernel->request);
    begin_running(kernel->dispatch);
  }
  if (!has_finished(kernel->dispatch)) return false;
  free_dispatch(kernel->dispatch);
  return true;
}

static bool fits_in_a_packet(uint32_t blocks, uint32_t threads) {
  return blocks && threads && threads <= MOST_THREADS && (uint64_t)blocks * threads <= UINT32_MAX;
}

static HipError check_launch(const Kernel* kernel, const Configuration* launch,
                             bool is_cooperative) {
  if (!kernel) return hipErrorInvalidDeviceFunction;
  const Gpu* gpu = kernel->code->gpu;
  uint64_t threads = count_of(launch->block);
  if (!fits_in_a_packet(launch->grid.x, launch->block.x) ||
      !fits_in_a_packet(launch->grid.y, launch->block.y) ||
      !fits_in_a_packet(launch->grid.z, launch->block.z) || threads > MOST_THREADS) {
    return hipErrorInvalidConfiguration;
  }
  if (threads > kernel->metadata->most_threads) return hipErrorLaunchFailure;
  if (launch->shared_bytes > gpu->shared_per_block - kernel->descriptor->shared_bytes) {
    return hipErrorInvalidValue;
  }
  uint64_t resident = (uint64_t)gpu->multiprocessors *
                      blocks_per_multiprocessor(kernel, threads, launch->shared_bytes);
  return is_cooperative && count_of(launch->grid) > resident ? hipErrorCooperativeLaunchTooLarge
                                                             : hipSuccess;
}

// `extra` is pairs of a key and a value, which give the arguments as one block.
static void copy_extra(uint8_t* bytes, size_t room, void* const* extra) {
  enum { BUFFER = 1, BUFFER_SIZE = 2 };
  const void* values[3] = {0};
  for (; address_of(extra[0]) == BUFFER || address_of(extra[0]) == BUFFER_SIZE; extra += 2) {
    values[address_of(extra[0])] = extra[1];
  }
  if (values[BUFFER] && values[BUFFER_SIZE]) {
    memcpy(bytes, values[BUFFER], smaller(*(const size_t*)values[BUFFER_SIZE], room));
  }
}

static HipError launch(Kernel* kernel, Configuration configuration, void* const* values,
                       void* const* extra, bool is_cooperative) {
  RESOLVE(stream, configuration.stream);
  HipError error = check_launch(kernel, &configuration, is_cooperative);
  if (error) return answer(error);
  const KernelMetadata* metadata = kernel->metadata;
  bool has_arguments = metadata->argument_count && !is_hidden(metadata->arguments);
  if (has_arguments && !values && !extra) return answer(hipErrorInvalidValue);
  Command* command =
      new_command(advance_kernel, NULL, sizeof(KernelCommand) + metadata->argument_bytes);
  uint8_t* bytes = DETAILS(KernelCommand, command)->arguments;
  for (size_t i = 0; values && i < metadata->argument_count; i++) {
    const Argument* argument = &metadata->arguments[i];
    if (!is_hidden(argument)) memcpy(bytes + argument->offset, values[i], argument->size);
  }
  if (extra) copy_extra(bytes, metadata->argument_bytes, extra);
  DETAILS(KernelCommand, command)->request = (LaunchRequest){kernel,
                                                             configuration.grid,
                                                             configuration.block,
                                                             (uint32_t)configuration.shared_bytes,
                                                             stack_limit(),
                                                             is_cooperative,
                                                             NULL};
  enqueue(stream, command);
  return answer(hipSuccess);
}

HIP_CALL HipError hipLaunchKernel(const void* function, Dimensions grid, Dimensions block,
                                  void** arguments, size_t shared_bytes, Stream* stream) {
  LOCKED;
  return launch(kernel_for(function), (Configuration){grid, block, shared_bytes, stream}, arguments,
                NULL, false);
}

HIP_CALL HipError hipLaunchCooperativeKernel(const void* function, Dimensions grid,
                                             Dimensions block, void** arguments,
                                             unsigned shared_bytes, Stream* stream) {
  LOCKED;
  return launch(kernel_for(function), (Configuration){grid, block, shared_bytes, stream}, arguments,
                NULL, true);
}

HIP_CALL HipError hipModuleLaunchKernel(Kernel* kernel, unsigned blocks_x, unsigned blocks_y,
                                        unsigned blocks_z, unsigned x, unsigned y, unsigned z,
                                        unsigned shared_bytes, Stream* stream, void** arguments,
                                        void** extra) {
  LOCKED;
  Configuration configuration = {{blocks_x, blocks_y, blocks_z}, {x, y, z}, shared_bytes, stream};
  return launch(kernel, configuration, arguments, extra, false);
}

HIP_CALL HipError hipModuleLaunchCooperativeKernel(Kernel* kernel, unsigned blocks_x,
                                                   unsigned blocks_y, unsigned blocks_z, unsigned x,
                                                   unsigned y, unsigned z, unsigned shared_bytes,
                                                   Stream* stream, void** arguments) {
  LOCKED;
  Configuration configuration = {{blocks_x, blocks_y, blocks_z}, {x, y, z}, shared_bytes, stream};
  return launch(kernel, configuration, arguments, NULL, true);
}
