#include "sim/isa/accesses.h"

#include "sim/isa/addressing.h"
#include "sim/isa/numbers.h"
#include "sim/isa/whereabouts.h"

enum { MOST_WORDS = 4 };

void load_scalars(Wave* wave, Instruction* instruction) {
  const MemoryDetails* memory = &instruction->memory;
  uint64_t address = scalar_value(wave, &memory->base) + (uint64_t)(int64_t)memory->offsets[0] +
                     scalar_value(wave, &memory->address);
  if (address % smaller(memory->size, 4)) {
    stop_wave(STATUS_FAULT, wave, instruction, active_lanes(wave), &address,
              "read from a misaligned address");
  }
  if (activity.phase) observe_access(wave, instruction, USE_READ, &address, false);
  uint64_t first_lane = lowest_one(active_lanes(wave)) % MOST_LANES;
  const uint8_t* bytes = locate(wave, instruction, USE_READ, &(Window){0}, first_lane, address);
  uint32_t* target = &wave->scalars[instruction->target.index];
  *target = 0;
  memcpy(target, bytes, memory->size);
  if (memory->is_signed) *target = (uint32_t)sign_extended(*target, 8 * memory->size);
}

// `words` is a constant where this is inlined, so a lane's bytes move at once, as the host expects.
static inline __attribute__((always_inline)) void load_lanes(Wave* wave, Instruction* instruction,
                                                             const uint64_t* addresses, Row* rows,
                                                             unsigned words) {
  Window window = {0};
  EACH_LANE(lane, active_lanes(wave)) {
    const uint8_t* bytes = locate(wave, instruction, USE_READ, &window, lane, addresses[lane]);
    uint32_t values[MOST_WORDS];
    if (words == 2) {
      uint64_t pair = *(const volatile uint64_t*)bytes;
      memcpy(values, &pair, sizeof pair);
    } else {
      memcpy(values, bytes, words * sizeof(uint32_t));
    }
    for (unsigned i = 0; i < words; i++) rows[i][lane] = values[i];
  }
}

void load_words(Wave* wave, Instruction* instruction) {
  unsigned places = instruction->memory.places;
  unsigned words = instruction->memory.size / 4;
  uint64_t addresses[2][MOST_LANES];
  compute_addresses(wave, instruction, 0, addresses[0]);
  if (places > 1) compute_addresses(wave, instruction, 1, addresses[1]);
  if (activity.phase) observe_access(wave, instruction, USE_READ, addresses[0], false);
  for (unsigned i = 0; i < places; i++) {
    Row* rows = &wave->vectors[instruction->target.index + i * words];
    switch (words) {
      case 1: load_lanes(wave, instruction, addresses[i], rows, 1); break;
      case 2: load_lanes(wave, instruction, addresses[i], rows, 2); break;
      case 3: load_lanes(wave, instruction, addresses[i], rows, 3); break;
      default: load_lanes(wave, instruction, addresses[i], rows, 4); break;
    }
  }
}

void load_part(Wave* wave, Instruction* instruction) {
  const MemoryDetails* memory = &instruction->memory;
  const Operand* target = &instruction->target;
  uint64_t addresses[MOST_LANES];
  compute_addresses(wave, instruction, 0, addresses);
  if (activity.phase) observe_access(wave, instruction, USE_READ, addresses, false);
  uint32_t replaced = target->width ? 0xffffU << target->shift : UINT32_MAX;
  uint32_t* row = wave->vectors[target->index];
  Window window = {0};
  EACH_LANE(lane, active_lanes(wave)) {
    const uint8_t* bytes = locate(wave, instruction, USE_READ, &window, lane, addresses[lane]);
    uint32_t value = memory->size == 1 ? *bytes : *(const uint16_t*)bytes;
    if (memory->is_signed) value = (uint32_t)sign_extended(value, 8 * memory->size);
    row[lane] = (row[lane] & ~replaced) | (value << target->shift & replaced);
  }
}

// `size` is a constant where this is inlined.
static inline __attribute__((always_inline)) void store_lanes(Wave* wave, Instruction* instruction,
                                                              unsigned place, unsigned size) {
  uint64_t addresses[MOST_LANES];
  compute_addresses(wave, instruction, place, addresses);
  if (activity.phase) observe_access(wave, instruction, USE_WRITE, addresses, false);
  const Operand* data = &instruction->sources[place];
  Row* rows = &wave->vectors[data->index];
  Window window = {0};
  const uint8_t* changed = NULL;
  uint64_t changer = 0;
  EACH_LANE(lane, active_lanes(wave)) {
    uint8_t* bytes = locate(wave, instruction, USE_WRITE, &window, lane, addresses[lane]);
    uint32_t values[MOST_WORDS] = {rows[0][lane] >> (size < 4 ? data->shift : 0)};
    for (unsigned i = 1; i < size / 4; i++) values[i] = rows[i][lane];
    if (!changed && !window.lane_stride && memcmp(bytes, values, size) != 0) {
      changed = bytes;
      changer = lane;
    }
    if (size == 8) {
      *(volatile uint64_t*)bytes = values[0] | (uint64_t)values[1] << 32;
    } else {
      memcpy(bytes, values, size);
    }
  }
  if (!changed) return;
  activity.changes++;
  remember_writer(wave, instruction, (unsigned)changer, changed);
  if (window.allocation && is_on_host(window.allocation)) __atomic_thread_fence(__ATOMIC_SEQ_CST);
}

void store_words(Wave* wave, Instruction* instruction) {
  for (unsigned place = 0; place < instruction->memory.places; place++) {
    switch (instruction->memory.size) {
      case 4: store_lanes(wave, instruction, place, 4); break;
      case 8: store_lanes(wave, instruction, place, 8); break;
      case 12: store_lanes(wave, instruction, place, 12); break;
      default: store_lanes(wave, instruction, place, 16); break;
    }
  }
}

void store_part(Wave* wave, Instruction* instruction) {
  if (instruction->memory.size == 1) {
    store_lanes(wave, instruction, 0, 1);
  } else {
    store_lanes(wave, instruction, 0, 2);
  }
}
