// Executes a vector instruction: reads its sources, computes, and writes the active lanes.
#include <fenv.h>

#include "sim/isa/numbers.h"
#include "sim/isa/vector_operands.h"
#include "sim/isa/wave.h"

// Fills the rows that the first source was redirected to, and returns the lanes that still write.
static uint64_t move_lanes(Wave* wave, const Instruction* instruction, uint64_t active) {
  const LaneMove* move = instruction->vector.move;
  const Operand* source = &instruction->sources[0];
  uint64_t readable = move->reads_inactive ? wave->all_lanes : active;
  uint64_t writing = active & move->enabled;
  EACH_LANE(lane, writing) {
    int8_t from = move->source_lane[lane];
    bool exists = from >= 0 && readable >> from & 1;
    if (!exists && !move->reads_zero_for_none) writing &= ~(UINT64_C(1) << lane);
    for (unsigned i = 0; i < source->registers; i++) {
      wave->vectors[MOVED_ROWS + i][lane] = exists ? wave->vectors[move->source_row + i][from] : 0;
    }
  }
  return writing;
}

enum { INPUT = 1, OUTPUT = 2 };

static bool flushes(const Wave* wave, unsigned traits, Type type, unsigned direction) {
  if (traits & KEEPS_DENORMALS) return false;
  if (type == TYPE_F32) return traits & FLUSHES || !(wave->mode >> 4 & direction);
  return (type == TYPE_F64 || type == TYPE_F16) && !(wave->mode >> 6 & direction);
}

VECTORISED static void flush(const Lanes* from, Lanes* to, Type type, unsigned halves) {
  size_t count = (size_t)32 * halves;
  if (type == TYPE_F32) {
    for (size_t lane = 0; lane < count; lane++) to->f32[lane] = flushed(from->f32[lane]);
    return;
  }
  double smallest = type == TYPE_F16 ? 0x1p-14 : DBL_MIN;
  for (size_t lane = 0; lane < count; lane++) {
    double value = from->f64[lane];
    to->f64[lane] = fabs(value) < smallest ? copysign(0, value) : value;
  }
}

// The hardware scales only outside IEEE mode, and where it flushes the result.
static void scale_and_clamp(const Wave* wave, const Instruction* instruction, Lanes* results,
                            uint64_t active) {
  bool scales = instruction->vector.scale != 0 && !(wave->mode & MODE_IEEE) &&
                flushes(wave, PLAIN, instruction->target.type, OUTPUT);
  bool is_single = instruction->target.type == TYPE_F32 || instruction->target.type == TYPE_MIX;
  EACH_LANE(lane, active) {
    double value = is_single ? results->f32[lane] : results->f64[lane];
    if (scales) value *= instruction->vector.scale;
    if (instruction->vector.clamps) value = value > 0 ? LESSER(value, 1) : 0;
    if (is_single) {
      results->f32[lane] = (float)value;
    } else {
      results->f64[lane] = value;
    }
  }
}

static void compute_with_flushing(const Wave* wave, const Instruction* instruction,
                                  Computation* work, Lanes copies[]) {
  const VectorOperation* operation = instruction->vector.operation;
  for (size_t i = 0; i < COUNT(operation->sources); i++) {
    if (!flushes(wave, operation->traits, instruction->sources[i].type, INPUT)) continue;
    flush(work->sources[i], &copies[i], instruction->sources[i].type, work->halves);
    work->sources[i] = &copies[i];
  }
  operation->compute(work);
  if (flushes(wave, operation->traits & FLUSHES, operation->result, OUTPUT)) {
    flush(&work->results, &work->results, operation->result, work->halves);
  }
}

static inline void compute(Wave* wave, const Instruction* instruction, Computation* work,
                           uint64_t active) {
  const VectorDetails* details = &instruction->vector;
  Lanes copies[COUNT(instruction->sources)];
  work->halves = active >> 32 ? 2 : 1;
  work->parameter = details->parameter;
  for (size_t i = 0; i < COUNT(copies); i++) {
    const Operand* source = &instruction->sources[i];
    work->sources[i] = source->is_direct ? (const Lanes*)wave->vectors[source->index] : &copies[i];
    if (!source->is_direct) gather_source(wave, source, work->halves, &copies[i]);
  }
  if ((wave->mode & MODE_KEEPS_DENORMALS) == MODE_KEEPS_DENORMALS &&
      !(details->operation->traits & FLUSHES)) {
    details->operation->compute(work);
  } else {
    compute_with_flushing(wave, instruction, work, copies);
  }
  if (details->clamps || details->scale != 0)
    scale_and_clamp(wave, instruction, &work->results, active);
  if (activity.phase && details->operation->traits & WRITES_MASK) {
    observe_comparison(wave, instruction, (const void*[]){work->sources[0], work->sources[1]},
                       active);
  }
}

static inline void commit(Wave* wave, const Instruction* instruction, Computation* work,
                          uint64_t active) {
  const VectorDetails* details = &instruction->vector;
  if (instruction->target.kind) {
    scatter_result(wave, &instruction->target, work->halves, active, &work->results);
  }
  if (!(details->operation->traits & WRITES_MASK)) return;
  uint64_t mask = mask_of_flags(work->flags, work->halves) & active;
  if (details->mask_target.kind) set_mask(wave, details->mask_target.index, mask);
  if (details->writes_exec) {
    set_mask(wave, REGISTER_EXEC, mask);
    follow_lanes(&wave->trail, instruction, mask);
  }
}

static void execute_as_written(Wave* wave, const Instruction* instruction) {
  uint64_t active = instruction->kind == KIND_SCALAR ? 1 : active_lanes(wave);
  if (instruction->vector.move) active = move_lanes(wave, instruction, active);
  Computation work;
  compute(wave, instruction, &work, active);
  const Instruction* twin = instruction->vector.twin;
  Computation twins_work;
  if (twin) compute(wave, twin, &twins_work, active);
  commit(wave, instruction, &work, active);
  if (twin) commit(wave, twin, &twins_work, active);
}

static void execute_indexed(Wave* wave, const Instruction* instruction, unsigned operands,
                            uint32_t index) {
  Instruction moved = *instruction;
  Operand* places[] = {&moved.sources[0], &moved.sources[1], &moved.sources[2], &moved.target};
  for (size_t i = 0; i < COUNT(places); i++) {
    if (!(operands >> i & 1) || places[i]->kind != OPERAND_VECTOR) continue;
    // A select may discard what is read out of range, so that is no fault. Hardware reads v0.
    uint64_t row = (uint64_t)places[i]->index + index;
    if (row >= FIRST_ACCUMULATOR && places[i] == &moved.target) return;
    places[i]->index = row < FIRST_ACCUMULATOR ? (uint16_t)row : 0;
  }
  execute_as_written(wave, &moved);
}

void execute_relative(Wave* wave, Instruction* instruction) {
  execute_indexed(wave, instruction, instruction->vector.parameter, wave->scalars[REGISTER_M0]);
}

static void execute_rounding(Wave* wave, const Instruction* instruction) {
  static const int directions[] = {FE_TONEAREST, FE_UPWARD, FE_DOWNWARD, FE_TOWARDZERO};
  fesetround(directions[wave->mode >> (instruction->target.type == TYPE_F32 ? 0 : 2) & 3]);
  execute_as_written(wave, instruction);
  fesetround(FE_TONEAREST);
}

void execute_vector(Wave* wave, Instruction* instruction) {
  if (wave->indexed_operands) {
    execute_indexed(wave, instruction, wave->indexed_operands, wave->scalars[REGISTER_M0] & 0xff);
  } else if (wave->mode & MODE_ROUNDING) {
    execute_rounding(wave, instruction);
  } else {
    execute_as_written(wave, instruction);
  }
}
