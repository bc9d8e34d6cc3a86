// Instructions that move values between lanes, or between a lane and a scalar register.
#include "sim/isa/decoders.h"
#include "sim/isa/wave.h"

enum { READS_INACTIVE = 1, READS_ZERO_FOR_INACTIVE = 2, CROSSES_ROWS = 4 };

static uint32_t* row_of(Wave* wave, const Operand* operand) {
  return wave->vectors[operand->index];
}

static uint32_t value_in(const Wave* wave, const Operand* source, uint64_t lane) {
  return source->kind == OPERAND_VECTOR ? wave->vectors[source->index][lane]
                                        : (uint32_t)scalar_value(wave, source);
}

static uint64_t chosen_lane(const Wave* wave, const Instruction* instruction) {
  return scalar_value(wave, &instruction->sources[1]) & (wave->lanes - 1);
}

static void read_lane(Wave* wave, Instruction* instruction) {
  wave->scalars[instruction->target.index] =
      value_in(wave, &instruction->sources[0], chosen_lane(wave, instruction));
}

static void read_first_lane(Wave* wave, Instruction* instruction) {
  uint64_t active = active_lanes(wave);
  wave->scalars[instruction->target.index] =
      value_in(wave, &instruction->sources[0], active ? (uint64_t)__builtin_ctzll(active) : 0);
}

static void write_lane(Wave* wave, Instruction* instruction) {
  row_of(wave, &instruction->target)[chosen_lane(wave, instruction)] =
      value_in(wave, &instruction->sources[0], 0);
}

// Each active lane takes `data` of the lane that `sources` names.
static void pull(Wave* wave, const Instruction* instruction, const Operand* data, const Row sources,
                 unsigned flags) {
  Row before;
  memcpy(before, row_of(wave, data), sizeof before);
  uint64_t active = active_lanes(wave);
  uint64_t readable = flags & READS_INACTIVE ? wave->all_lanes : active;
  uint32_t* target = row_of(wave, &instruction->target);
  EACH_LANE(lane, active) {
    if (readable >> sources[lane] & 1) {
      target[lane] = before[sources[lane]];
    } else if (flags & READS_ZERO_FOR_INACTIVE) {
      target[lane] = 0;
    }
  }
}

// On gfx10 and gfx11, each half of a 64-lane wave permutes within itself.
static uint32_t addressed_lane(const Wave* wave, const Instruction* instruction, uint64_t lane) {
  unsigned generation = gpu_of(wave)->generation;
  uint32_t reach = generation == 10 || generation == 11 ? 31 : wave->lanes - 1;
  uint32_t address = wave->vectors[instruction->sources[0].index][lane] + instruction->immediate;
  return (address / 4 & reach) | ((uint32_t)lane & ~reach);
}

static void permute_backward(Wave* wave, Instruction* instruction) {
  Row sources;
  for (uint32_t lane = 0; lane < wave->lanes; lane++) {
    sources[lane] = addressed_lane(wave, instruction, lane);
  }
  pull(wave, instruction, &instruction->sources[1], sources, READS_ZERO_FOR_INACTIVE);
}

static void permute_forward(Wave* wave, Instruction* instruction) {
  Row received = {0};
  EACH_LANE(lane, active_lanes(wave)) {
    received[addressed_lane(wave, instruction, lane)] =
        row_of(wave, &instruction->sources[1])[lane];
  }
  EACH_LANE(lane, active_lanes(wave)) row_of(wave, &instruction->target)[lane] = received[lane];
}

static uint32_t swizzled_lane(uint32_t pattern, uint32_t lane) {
  uint32_t mask = pattern & 31;
  if (pattern >= 0xc000) {
    uint32_t step = pattern >> 5 & 31;
    uint32_t turned = pattern & 0x400 ? lane - step : lane + step;
    return (lane & (mask | 32)) | (turned & ~mask & 31);
  }
  if (pattern & 0x8000) return (lane & ~3U) | (pattern >> 2 * (lane % 4) & 3);
  return (lane & 32) | (((lane & mask) | (pattern >> 5 & 31)) ^ (pattern >> 10 & 31));
}

static void swizzle(Wave* wave, Instruction* instruction) {
  Row sources;
  for (uint32_t lane = 0; lane < wave->lanes; lane++) {
    sources[lane] = swizzled_lane(instruction->immediate, lane);
  }
  pull(wave, instruction, &instruction->sources[0], sources, READS_ZERO_FOR_INACTIVE);
}

// The choice is four bits for each lane of a row, or a register with one for each lane.
static void permute_rows(Wave* wave, Instruction* instruction) {
  const Operand* choice = &instruction->sources[1];
  uint64_t table = value_in(wave, choice, 0) | (uint64_t)value_in(wave, choice + 1, 0) << 32;
  uint32_t other_row = instruction->immediate & CROSSES_ROWS ? 16 : 0;
  Row sources;
  for (uint32_t lane = 0; lane < wave->lanes; lane++) {
    uint64_t place =
        choice->kind == OPERAND_VECTOR ? value_in(wave, choice, lane) : table >> 4 * (lane % 16);
    sources[lane] = ((lane & ~15U) ^ other_row) | (place & 15);
  }
  pull(wave, instruction, &instruction->sources[0], sources, instruction->immediate);
}

static void permute_halves(Wave* wave, Instruction* instruction) {
  if (wave->lanes == 32) return;
  Row sources;
  for (uint32_t lane = 0; lane < MOST_LANES; lane++) sources[lane] = lane ^ 32;
  pull(wave, instruction, &instruction->sources[0], sources, READS_INACTIVE);
}

// With a distance, the target's upper groups change places with the source's lower ones.
static void swap(Wave* wave, Instruction* instruction) {
  uint32_t distance = instruction->immediate;
  uint32_t* first = row_of(wave, &instruction->target);
  uint32_t* second = row_of(wave, &instruction->sources[0]);
  uint64_t active = active_lanes(wave);
  for (uint32_t lane = 0; lane < wave->lanes; lane++) {
    if (lane & distance) continue;
    uint32_t kept = first[lane + distance];
    if (active >> (lane + distance) & 1) first[lane + distance] = second[lane];
    if (active >> lane & 1) second[lane] = kept;
  }
}

static void swap_halves(Wave* wave, Instruction* instruction) {
  EACH_LANE(lane, active_lanes(wave)) {
    uint16_t* first =
        (uint16_t*)&row_of(wave, &instruction->target)[lane] + instruction->target.shift / 16;
    uint16_t* second = (uint16_t*)&row_of(wave, &instruction->sources[0])[lane] +
                       instruction->sources[0].shift / 16;
    uint16_t kept = *first;
    *first = *second;
    *second = kept;
  }
}

static const struct {
  const char* names;
  Action* action;
  uint32_t immediate;
} operations[] = {
    {"v_readlane_b32", read_lane, 0},
    {"v_readfirstlane_b32", read_first_lane, 0},
    {"v_writelane_b32", write_lane, 0},
    {"ds_bpermute_b32", permute_backward, 0},
    {"ds_permute_b32", permute_forward, 0},
    {"ds_swizzle_b32", swizzle, 0},
    {"v_permlane16_b32 v_permlane16_var_b32", permute_rows, 0},
    {"v_permlanex16_b32 v_permlanex16_var_b32", permute_rows, CROSSES_ROWS},
    {"v_permlane64_b32", permute_halves, 0},
    {"v_swap_b32", swap, 0},
    {"v_swap_b16", swap_halves, 0},
    {"v_permlane16_swap_b32", swap, 16},
    {"v_permlane32_swap_b32", swap, 32},
};

bool decode_lane_operation(Syntax* syntax, Instruction* instruction) {
  enum { FIRST_FOURIER_SWIZZLE = 0xe000 };
  size_t which = 0;
  while (!is_one_of(syntax->mnemonic, operations[which].names)) {
    if (++which == COUNT(operations)) return false;
  }
  Action* action = instruction->action = operations[which].action;
  instruction->kind = KIND_LANE;
  instruction->immediate = operations[which].immediate;
  instruction->target = syntax->operands[0];
  for (size_t i = 0; i < 3; i++) {
    instruction->sources[i] = typed_source(syntax->operands[i + 1], TYPE_U32);
  }
  if (*syntax->mnemonic == 'd' && take_modifier(syntax, "offset")) {
    instruction->immediate = syntax->immediate;
  }
  uint8_t flags[8] = {0};
  if (action == permute_rows && take_list(syntax, "op_sel", flags)) {
    instruction->immediate |= flags[0] * READS_INACTIVE | flags[1] * READS_ZERO_FOR_INACTIVE;
  }
  return action != swizzle || instruction->immediate < FIRST_FOURIER_SWIZZLE;
}
