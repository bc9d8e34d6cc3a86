// Executes the rows of scalar_operations.def.
#include "sim/isa/decoders.h"
#include "sim/isa/numbers.h"
#include "sim/isa/wave.h"

typedef enum { FORM_PLAIN, FORM_COMPARE, FORM_UPDATE, FORM_SAVE_EXEC, FORM_SET_EXEC } Form;
typedef enum {
  SCC_KEEP,
  SCC_TEST,
  SCC_NONZERO,
  SCC_CARRY,
  SCC_OVERFLOW,
  SCC_LESS,
  SCC_NOT_LESS
} SccRule;

typedef struct {
  const char* names;
  Type types[2];
  Form form;
  Action* action;
} ScalarOperation;

// Each group of `from` bits becomes `to` bits: all ones, if any was set.
static uint64_t regrouped(uint64_t bits, unsigned from, unsigned to) {
  uint64_t result = 0;
  for (unsigned i = 0; i * from < 64 && i * to < 64; i++) {
    if (bits >> i * from & low_bits(from)) result |= low_bits(to) << i * to;
  }
  return result;
}

static inline uint64_t read_as(const Wave* wave, const Operand* source, Type type) {
  uint64_t value = scalar_value(wave, source);
  switch (type) {
    case TYPE_I32: return (uint64_t)sign_extended(value, 32);
    case TYPE_I16: return (uint64_t)sign_extended(value, 16);
    case TYPE_U16: return (uint16_t)value;
    default: return value;
  }
}

static inline bool scc_by(SccRule rule, uint64_t a, uint64_t b, uint64_t result, bool is_pair) {
  switch (rule) {
    case SCC_CARRY: return result >> 32;
    case SCC_OVERFLOW: return (int64_t)result != (int32_t)result;
    case SCC_LESS: return (int64_t)a < (int64_t)b;
    case SCC_NOT_LESS: return (int64_t)a >= (int64_t)b;
    default: return is_pair ? result : (uint32_t)result;
  }
}

// Inlined into each row's function, where `form` and `rule` are constants.
static inline __attribute__((always_inline)) void finish(Wave* wave, const Instruction* instruction,
                                                         Form form, SccRule rule, uint64_t a,
                                                         uint64_t b, uint64_t result) {
  const Operand* target = &instruction->target;
  if (rule == SCC_TEST && activity.phase) observe_scc_test(wave, instruction);
  if (rule != SCC_KEEP && rule != SCC_TEST) {
    wave->scalars[REGISTER_SCC] = scc_by(rule, a, b, result, is_wide(instruction->sources[0].type));
    wave->observations.scc_inputs = a * 31 + b;
  }
  if (form == FORM_COMPARE) return;
  set_scalar(wave, target, form == FORM_SAVE_EXEC ? b : result);
  bool sets_exec = form == FORM_SAVE_EXEC || form == FORM_SET_EXEC;
  if (sets_exec) set_scalar(wave, &instruction->sources[1], result);
  if (sets_exec || (target->index | 1) == REGISTER_EXEC + 1) {
    follow_lanes(&wave->trail, instruction, active_lanes(wave));
  }
}

#define PASTE(a, b, c) a##b##_##c
#define ROW_NAME(line, part) PASTE(row_, line, part)
#define OP(...) OP2(0, __VA_ARGS__)

#define OP2(part, names, A, B, form, rule, result)                                \
  static void ROW_NAME(__LINE__, part)(Wave * wave, Instruction * instruction) {  \
    uint64_t a = read_as(wave, &instruction->sources[0], TYPE_##A);               \
    uint64_t b = read_as(wave, &instruction->sources[1], TYPE_##B);               \
    __attribute__((unused)) uint64_t scc = wave->scalars[REGISTER_SCC];           \
    finish(wave, instruction, FORM_##form, SCC_##rule, a, b, (uint64_t)(result)); \
  }
#include "sim/isa/scalar_operations.def"
#undef OP2

#define OP2(part, names, A, B, form, rule, result) \
  {names, {TYPE_##A, TYPE_##B}, FORM_##form, ROW_NAME(__LINE__, part)},
static const ScalarOperation operations[] = {
#include "sim/isa/scalar_operations.def"  // NOLINT(readability-duplicate-include)
};

static bool is_all_ones(const Operand* operand) {
  return operand->kind == OPERAND_CONSTANT && (uint32_t)operand->bits == UINT32_MAX;
}

bool decode_scalar(Syntax* syntax, Instruction* instruction) {
  if (*syntax->mnemonic != 's') return false;
  const ScalarOperation* row = operations;
  while (!is_one_of(syntax->mnemonic, row->names)) {
    if (++row == operations + COUNT(operations)) return false;
  }
  const Operand* operands = syntax->operands;
  unsigned first_source = row->form == FORM_COMPARE || row->form == FORM_UPDATE ? 0 : 1;
  bool uses_exec = row->form == FORM_SAVE_EXEC || row->form == FORM_SET_EXEC;
  Operand exec = scalar_register(REGISTER_EXEC, is_wide(row->types[1]) ? 2 : 1);
  instruction->target = operands[0];
  instruction->sources[0] = typed_source(operands[first_source], row->types[0]);
  instruction->sources[1] =
      typed_source(uses_exec ? exec : operands[first_source + 1], row->types[1]);
  instruction->enables_whole_wave = is_all_ones(&instruction->sources[0]);
  instruction->action = row->action;
  instruction->kind = KIND_SCALAR;
  return true;
}
