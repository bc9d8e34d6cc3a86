#include "sim/machine/waves.h"

#include <stdlib.h>

#include "sim/isa/numbers.h"

// Bits of a descriptor's properties. Each asks for the next scalar registers.
enum {
  WANTS_PRIVATE_DESCRIPTOR = 1 << 0,
  WANTS_PACKET = 1 << 1,
  WANTS_QUEUE = 1 << 2,
  WANTS_ARGUMENTS = 1 << 3,
  WANTS_DISPATCH_NUMBER = 1 << 4,
  WANTS_FLAT_SCRATCH = 1 << 5,
  WANTS_PRIVATE_SIZE = 1 << 6,
};

// Bits of its second word of resources, for the registers after those.
enum { WANTS_PRIVATE_OFFSET = 1 << 0, WANTS_BLOCK_X = 1 << 7, WANTS_BLOCK_INFORMATION = 1 << 10 };

// A kernel with preloaded arguments begins with code that loads them, for firmware that does not.
enum { PRELOAD_PROLOGUE_BYTES = 256 };

// Linked through their first bytes.
static Wave* spare_waves;

static Wave* blank_wave(void) {
  Wave* wave = spare_waves;
  if (wave) {
    memcpy((void*)&spare_waves, wave, sizeof(Wave*));
  } else if (!(wave = aligned_alloc(_Alignof(Wave), sizeof(Wave)))) {
    stop(STATUS_UNSUPPORTED, "this machine has too little memory for the kernel's waves");
  }
  memset(wave->scalars, 0, sizeof(Wave) - offsetof(Wave, scalars));
  return wave;
}

void recycle_wave(Wave* wave) {
  free(wave->private_memory);
  free(wave->observations.recurrence.state);
  memcpy(wave, (const void*)&spare_waves, sizeof(Wave*));
  spare_waves = wave;
}

static void fill_registers(Wave* wave) {
  const KernelMetadata* metadata = wave->launch->kernel->metadata;
  uint64_t* random = &wave->launch->random;
  fill_with_garbage(wave->scalars, REGISTER_EXEC * sizeof(uint32_t), random);
  fill_with_garbage(wave->vectors,
                    smaller(metadata->vector_registers, FIRST_ACCUMULATOR) * sizeof(Row), random);
  fill_with_garbage(wave->vectors[FIRST_ACCUMULATOR],
                    smaller(metadata->accumulation_registers, FIRST_ACCUMULATOR) * sizeof(Row),
                    random);
}

static uint32_t* put_pair(uint32_t* next, uint64_t value) {
  return mempcpy(next, &value, sizeof value);
}

static void set_user_registers(Wave* wave, const Dispatch* dispatch) {
  const KernelDescriptor* descriptor = wave->launch->kernel->descriptor;
  unsigned wanted = descriptor->properties;
  uint32_t* next = wave->scalars;
  if (wanted & WANTS_PRIVATE_DESCRIPTOR) {
    next = put_pair(put_pair(next, (uint64_t)PRIVATE_DESCRIPTOR << 32), UINT32_MAX);
  }
  if (wanted & WANTS_PACKET) next = put_pair(next, dispatch->packet);
  if (wanted & WANTS_QUEUE) next = put_pair(next, 0);
  if (wanted & WANTS_ARGUMENTS) next = put_pair(next, dispatch->arguments->begin);
  if (wanted & WANTS_DISPATCH_NUMBER) next = put_pair(next, 0);
  if (wanted & WANTS_FLAT_SCRATCH) next = put_pair(next, 0);
  if (wanted & WANTS_PRIVATE_SIZE) *next++ = wave->launch->private_bytes;
  const uint32_t* arguments = pointer_to(dispatch->arguments->begin);
  memcpy(next, arguments + (descriptor->preloaded_arguments >> 7),
         (descriptor->preloaded_arguments & 31) * sizeof(uint32_t));
}

static void set_block_index(Wave* wave) {
  uint32_t wanted = wave->launch->kernel->descriptor->resources2;
  Dimensions index = wave->block->index;
  if (gpu_of(wave)->generation >= 12) {
    uint32_t* temporaries = &wave->scalars[REGISTER_TRAP_TEMPORARY];
    temporaries[7] = packed(index.y, index.z);
    temporaries[8] = wave->number << 25;
    temporaries[9] = index.x;
  }
  uint32_t* next = &wave->scalars[wanted >> 1 & 31];
  if (wanted & WANTS_BLOCK_X) *next++ = index.x;
  if (wanted & WANTS_BLOCK_X << 1) *next++ = index.y;
  if (wanted & WANTS_BLOCK_X << 2) *next++ = index.z;
  if (wanted & WANTS_BLOCK_INFORMATION) {
    *next++ = (uint32_t)!wave->number << 31 | wave->block->barrier.expected;
  }
  if (wanted & WANTS_PRIVATE_OFFSET) *next = 0;
}

static void set_thread_index(Wave* wave) {
  Dimensions size = wave->launch->block;
  Dimensions thread = index_in(size, (uint64_t)wave->number * wave->lanes);
  unsigned last_axis = wave->launch->kernel->descriptor->resources2 >> 11 & 3;
  bool is_packed = gpu_of(wave)->packs_thread_index;
  EACH_LANE(lane, wave->threads) {
    uint32_t index[] = {thread.x, last_axis > 0 ? thread.y : 0, last_axis > 1 ? thread.z : 0};
    wave->vectors[0][lane] = is_packed ? index[0] | index[1] << 10 | index[2] << 20 : index[0];
    for (unsigned axis = 1; !is_packed && axis <= last_axis && axis < COUNT(index); axis++) {
      wave->vectors[axis][lane] = index[axis];
    }
    if (++thread.x < size.x) continue;
    thread.x = 0;
    thread.y = thread.y + 1 < size.y ? thread.y + 1 : 0;
    thread.z += !thread.y;
  }
}

Wave* start_wave(Dispatch* dispatch, Block* block, unsigned number) {
  const Kernel* kernel = dispatch->launch.kernel;
  const KernelDescriptor* descriptor = kernel->descriptor;
  Wave* wave = blank_wave();
  wave->launch = &dispatch->launch;
  wave->block = block;
  wave->number = number;
  wave->lanes = kernel->lanes;
  wave->all_lanes = low_bits(kernel->lanes);
  wave->threads = wave->trail.active =
      wave->all_lanes & low_bits((unsigned)count_of(wave->launch->block) - number * kernel->lanes);
  bool is_ieee = kernel->code->gpu->generation < 12 && descriptor->resources1 >> 23 & 1;
  wave->mode = (descriptor->resources1 >> 12 & 0xff) | (is_ieee ? MODE_IEEE : 0);
  uint64_t entry = address_of(descriptor) + (uint64_t)descriptor->entry_offset +
                   (descriptor->preloaded_arguments ? PRELOAD_PROLOGUE_BYTES : 0);
  wave->next = instruction_at(kernel->code, kernel->lanes, entry);
  if (!wave->next)
    stop(STATUS_UNSUPPORTED, "the descriptor of %s is damaged", kernel->metadata->name);
  fill_registers(wave);
  set_scalar_pair(wave, REGISTER_EXEC, wave->threads);
  set_user_registers(wave, dispatch);
  set_block_index(wave);
  set_thread_index(wave);
  return wave;
}
