#include "sim/machine/arguments.h"

#include <stdlib.h>

#include "sim/machine/hostcall.h"

typedef struct {
  uint16_t header;
  uint16_t dimensions;
  uint16_t block[4];
  uint32_t threads[3];  // in the grid
  uint32_t private_bytes;
  uint32_t shared_bytes;
  uint64_t descriptor;
  uint64_t arguments;
  uint64_t reserved[2];
} Packet;

// What the device library's grid and multi-grid barriers use.
typedef struct {
  uint64_t barrier_of_grids;
  uint32_t grid_number;
  uint32_t grid_count;
  uint64_t earlier_threads;
  uint64_t all_threads;
  uint64_t barrier_of_blocks;
  uint32_t block_count;
  uint64_t storage_for_barrier_of_grids;
} GridRecord;

typedef struct {
  Packet packet;
  GridRecord grid;
} Records;

// A program may launch millions of kernels, and an allocation's record lasts for ever.
enum { SPARES = 16 };
static Allocation* spares[SPARES];

static Allocation* allocate_arguments(size_t size) {
  for (size_t i = 0; i < SPARES; i++) {
    Allocation* spare = spares[i];
    if (!spare || spare->size < size) continue;
    spares[i] = NULL;
    memset(pointer_to(spare->begin), 0, size);
    return spare;
  }
  return allocate_for_runtime(rounded_up(size, 1024), "the kernel's arguments");
}

void recycle_arguments(Allocation* arguments) {
  Allocation** slot = spares;
  while (*slot && slot < spares + SPARES - 1) slot++;
  if (*slot) release(*slot);
  *slot = arguments;
}

static uint32_t along(Dimensions size, const char* axis) {
  return *axis == 'x' ? size.x : *axis == 'y' ? size.y : size.z;
}

static uint64_t hidden_value(const char* kind, const LaunchRequest* request, Records* records) {
  skip_prefix(&kind, "hidden_");
  if (skip_prefix(&kind, "block_count_")) return along(request->grid, kind);
  if (skip_prefix(&kind, "group_size_")) return along(request->block, kind);
  if (!strcmp(kind, "grid_dims")) return records->packet.dimensions;
  if (!strcmp(kind, "dynamic_lds_size")) return request->dynamic_shared_bytes;
  if (!strcmp(kind, "hostcall_buffer")) return hostcall_buffer();
  if (!strcmp(kind, "heap_v1")) return device_heap();
  if (!strcmp(kind, "shared_base")) return SHARED_APERTURE >> 32;
  if (!strcmp(kind, "private_base")) return PRIVATE_APERTURE >> 32;
  if (!strcmp(kind, "multigrid_sync_arg"))
    return request->is_cooperative ? address_of(&records->grid) : 0;
  if (skip_prefix(&kind, "remainder_") || skip_prefix(&kind, "global_offset_") ||
      is_one_of(kind, "none queue_ptr default_queue completion_action")) {
    return 0;
  }
  stop(STATUS_UNSUPPORTED, "not simulated: kernel %s needs the hidden argument '%s'%s",
       readable_name(request->kernel->metadata->name), kind,
       strcmp(kind, "printf_buffer") ? "" : "; build without -mprintf-kind=buffered");
}

void place_arguments(Dispatch* dispatch, const LaunchRequest* request) {
  const KernelMetadata* metadata = request->kernel->metadata;
  size_t records_at = rounded_up(metadata->argument_bytes, 64);
  dispatch->arguments = allocate_arguments(records_at + sizeof(Records));
  uint8_t* bytes = pointer_to(dispatch->arguments->begin);
  memcpy(bytes, request->arguments, metadata->argument_bytes);

  dispatch->launch.arguments = bytes;
  Records* records = (Records*)(bytes + records_at);
  Dimensions grid = request->grid;
  Dimensions block = request->block;
  dispatch->packet = address_of(&records->packet);
  records->packet = (Packet){
      .dimensions = 3,
      .block = {(uint16_t)block.x, (uint16_t)block.y, (uint16_t)block.z},
      .threads = {grid.x * block.x, grid.y * block.y, grid.z * block.z},
      .private_bytes = dispatch->launch.private_bytes,
      .shared_bytes = dispatch->launch.shared_bytes,
      .descriptor = address_of(request->kernel->descriptor),
      .arguments = address_of(bytes),
  };
  records->grid = (GridRecord){
      .barrier_of_grids = address_of(&records->grid.storage_for_barrier_of_grids),
      .grid_count = 1,
      .all_threads = count_of(grid) * count_of(block),
      .block_count = (uint32_t)count_of(grid),
  };
  for (size_t i = 0; i < metadata->argument_count; i++) {
    const Argument* argument = &metadata->arguments[i];
    if (!is_hidden(argument)) continue;
    uint64_t value = hidden_value(argument->kind, request, records);
    memcpy(bytes + argument->offset, &value, smaller(argument->size, sizeof value));
  }
}
