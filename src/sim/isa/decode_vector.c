// Binds a vector instruction's operands and modifiers to a row of the tables.
#include <stdio.h>

#include "sim/isa/decoders.h"
#include "sim/isa/vector_operations.h"

enum { LONGEST_NAME = 64 };

// An integer operation that clamps has a row of its own.
static bool find_row(Syntax* syntax, const char* stem, VectorDetails* details) {
  char name[LONGEST_NAME];
  snprintf(name, sizeof name, "v_%s", stem);
  details->operation = find_vector_operation(name);
  if (!details->operation) return false;
  if (!take_modifier(syntax, "clamp")) return true;
  details->clamps = is_float(details->operation->result);
  snprintf(name, sizeof name, "v_%s/clamp", stem);
  if (!details->clamps) details->operation = find_vector_operation(name);
  return details->operation != NULL;
}

// "lt_f32" has the row "cmp_f32", with the condition as its parameter.
static bool find_comparison(Syntax* syntax, const char* rest, VectorDetails* details) {
  static const char* const conditions[] = {"f",   "lt",  "eq",  "le",   "gt",  "lg ne",
                                           "ge",  "o",   "u",   "nge",  "nlg", "ngt",
                                           "nle", "neq", "nlt", "tru t"};
  char condition[LONGEST_NAME];
  char stem[LONGEST_NAME];
  int length = (int)strcspn(rest, "_");
  snprintf(condition, sizeof condition, "%.*s", length, rest);
  snprintf(stem, sizeof stem, "cmp%s", rest + length);
  while (!is_one_of(condition, conditions[details->parameter])) {
    if (++details->parameter < COUNT(conditions)) continue;
    snprintf(stem, sizeof stem, "cmp_%s", rest);
    break;
  }
  return find_row(syntax, stem, details);
}

static Operand with_type(Operand operand, Type type) {
  operand = typed_source(operand, type);
  if (is_narrow(type)) operand.width = 16;
  return operand;
}

static void bind_operands(const Syntax* syntax, Instruction* instruction) {
  VectorDetails* details = &instruction->vector;
  const VectorOperation* row = details->operation;
  const Operand* next = syntax->operands;
  Operand vcc = scalar_register(REGISTER_VCC, 2);
  if (row->result) {
    Operand* target = &instruction->target;
    *target = *next++;
    target->type = row->result;
    target->width = is_narrow(row->result) ? 16 : 0;
    target->rest =
        syntax->gpu->generation == 9 && !(row->traits & KEEPS_HALF) ? REST_ZERO : REST_KEPT;
  }
  // From gfx10 on, a comparison into EXEC has no other target.
  bool names_mask = row->result || syntax->operand_count == 3;
  if (row->traits & WRITES_MASK && names_mask) details->mask_target = *next++;
  for (size_t i = 0; i < COUNT(row->sources) && row->sources[i]; i++) {
    Operand source = i == 2 && row->traits & ACCUMULATES ? syntax->operands[0] : *next++;
    if (row->sources[i] == TYPE_MASK && !source.kind) source = vcc;
    instruction->sources[i] = with_type(source, row->sources[i]);
  }
  if (row->traits & READS_VCC) instruction->sources[3] = with_type(vcc, TYPE_MASK);
}

// Sub-dword addressing: "BYTE_1", "WORD_0" or "DWORD".
static void select_part(const char* part, Operand* operand) {
  if (!part) return;
  if (*part == 'D') {
    if (operand->rest == REST_SIGN) operand->rest = REST_ZERO;
    return;
  }
  operand->width = *part == 'B' ? 8 : 16;
  operand->shift = (uint8_t)(operand->width * (part[strlen(part) - 1] - '0'));
}

static void select_parts(Syntax* syntax, Instruction* instruction) {
  select_part(take_modifier(syntax, "src0_sel"), &instruction->sources[0]);
  select_part(take_modifier(syntax, "src1_sel"), &instruction->sources[1]);
  const char* part = take_modifier(syntax, "dst_sel");
  const char* rest = take_modifier(syntax, "dst_unused");
  if (part && rest) {
    instruction->target.rest = REST_ZERO;
    if (*part != 'D' && strstr(rest, "PRESERVE")) instruction->target.rest = REST_KEPT;
    if (strstr(rest, "SEXT")) instruction->target.rest = REST_SIGN;
    select_part(part, &instruction->target);
  }
}

static void select_upper_half(Operand* operand) {
  operand->shift = 16;
  operand->width = 16;
}

// The last of op_sel is the target's.
static void select_halves(Syntax* syntax, Instruction* instruction) {
  uint8_t upper[8] = {0};
  unsigned count = take_list(syntax, "op_sel", upper);
  for (unsigned i = 0; i < COUNT(instruction->sources); i++) {
    Operand* source = &instruction->sources[i];
    if ((i + 1 < count && upper[i]) || (source->shift && !source->width)) select_upper_half(source);
  }
  if (count && upper[count - 1]) {
    select_upper_half(&instruction->target);
    instruction->target.rest = REST_KEPT;
    if (instruction->vector.operation->traits & ACCUMULATES) {
      select_upper_half(&instruction->sources[2]);
    }
  }
}

// In v_fma_mix, op_sel_hi says which sources are halves.
static void select_mixed(Syntax* syntax, Instruction* instruction) {
  uint8_t is_half[8] = {0};
  uint8_t upper[8] = {0};
  take_list(syntax, "op_sel_hi", is_half);
  take_list(syntax, "op_sel", upper);
  for (unsigned i = 0; i < 3; i++) {
    if (!is_half[i]) continue;
    instruction->sources[i] = with_type(syntax->operands[i + 1], TYPE_MIX);
    if (upper[i]) select_upper_half(&instruction->sources[i]);
  }
  if (strstr(syntax->mnemonic, "mixhi")) select_upper_half(&instruction->target);
}

static void mark_if_direct(Operand* operand) {
  bool is_plain = !operand->width && !operand->negates && !operand->takes_absolute;
  bool is_word =
      operand->type == TYPE_U32 || operand->type == TYPE_I32 || operand->type == TYPE_F32;
  // An unused source is pointed at some register, so that nothing is gathered for it.
  operand->is_direct = !operand->type || (operand->kind == OPERAND_VECTOR && is_word && is_plain);
}

static void finish(Instruction* instruction) {
  mark_if_direct(&instruction->target);
  for (size_t i = 0; i < COUNT(instruction->sources); i++) mark_if_direct(&instruction->sources[i]);
  instruction->action = execute_vector;
}

static Instruction* add_twin(Instruction* instruction) {
  Instruction* twin = NEW(Instruction);
  *twin = *instruction;
  return instruction->vector.twin = twin;
}

static void select_element(Operand* operand, bool is_upper) {
  if (is_narrow(operand->type)) {
    operand->shift = is_upper ? 16 : 0;
  } else if (operand->kind == OPERAND_CONSTANT) {
    if (is_upper) operand->bits = 0;
  } else {
    operand->index += is_upper;
    operand->registers = 1;
  }
}

// Two instructions, one for each element.
static bool decode_packed(Syntax* syntax, const char* stem, Instruction* instruction) {
  bool is_move = !strcmp(stem, "mov_b32");
  if (!find_row(syntax, stem, &instruction->vector)) return false;
  bind_operands(syntax, instruction);
  instruction->target.rest = REST_KEPT;
  uint8_t upper[2][8] = {{0}, {1, 1, 1}};
  uint8_t negated[2][8] = {{0}};
  take_list(syntax, "op_sel", upper[0]);
  take_list(syntax, "op_sel_hi", upper[1]);
  take_list(syntax, "neg_lo", negated[0]);
  take_list(syntax, "neg_hi", negated[1]);
  Instruction* elements[] = {instruction, add_twin(instruction)};
  if (is_move) {
    elements[1]->sources[0] = with_type(syntax->operands[2], TYPE_U32);
    upper[1][0] = upper[0][1];
  }
  for (size_t which = 0; which < COUNT(elements); which++) {
    Instruction* element = elements[which];
    select_element(&element->target, which);
    for (size_t i = 0; i < 3 && element->sources[i].type; i++) {
      select_element(&element->sources[i], upper[which][i]);
      element->sources[i].negates = negated[which][i];
    }
    finish(element);
  }
  return true;
}

static void take_parameters(Syntax* syntax, Instruction* instruction) {
  VectorDetails* details = &instruction->vector;
  details->parameter = (unsigned)take_number(syntax, "bitop3", details->parameter);
  details->scale = take_modifier(syntax, "div") ? 0.5F : (float)take_number(syntax, "mul", 0);
  uint8_t is_signed[8] = {0};
  if (strstr(syntax->mnemonic, "_iu") && take_list(syntax, "neg_lo", is_signed)) {
    details->parameter = is_signed[0] | is_signed[1] << 1;
  }
  details->move = decode_lane_move(syntax);
  if (details->move) {
    details->move->source_row = instruction->sources[0].index;
    instruction->sources[0].index = MOVED_ROWS;
    instruction->kind = KIND_LANE;
  }
}

static bool decode_plain(Syntax* syntax, const char* stem, Instruction* instruction) {
  VectorDetails* details = &instruction->vector;
  details->writes_exec = skip_prefix(&stem, "cmpx_");
  bool compares = details->writes_exec || skip_prefix(&stem, "cmp_");
  if (!(compares ? find_comparison : find_row)(syntax, stem, details)) return false;
  bind_operands(syntax, instruction);
  if (compares && instruction->kind == KIND_SCALAR) {
    details->mask_target = scalar_register(REGISTER_SCC, 1);
  }
  select_parts(syntax, instruction);
  (strstr(stem, "_mix") ? select_mixed : select_halves)(syntax, instruction);
  take_parameters(syntax, instruction);
  finish(instruction);
  if (skip_prefix(&stem, "movrel")) {
    enum { FIRST_SOURCE = 1, TARGET = 8 };
    instruction->action = execute_relative;
    details->parameter = (*stem == 's' ? FIRST_SOURCE : 0) | (strstr(stem, "d_") ? TARGET : 0);
  }
  return !details->move || instruction->sources[0].kind == OPERAND_VECTOR;
}

bool decode_vector(Syntax* syntax, Instruction* instruction) {
  const char* stem = syntax->mnemonic;
  // gfx12's scalar unit has floats too, which are computed as one lane.
  bool is_scalar = skip_prefix(&stem, "v_s_") || (strstr(stem, "_f") && skip_prefix(&stem, "s_"));
  instruction->kind = is_scalar ? KIND_SCALAR : KIND_VECTOR;
  if (skip_prefix(&stem, "v_pk_")) return decode_packed(syntax, stem, instruction);
  if (!is_scalar && !skip_prefix(&stem, "v_dual_") && !skip_prefix(&stem, "v_")) return false;
  return decode_plain(syntax, stem, instruction);
}

bool decode_dual(Syntax* first, Syntax* second, Instruction* instruction) {
  Instruction twin = *instruction;
  if (!decode_vector(first, instruction) || !decode_vector(second, &twin)) return false;
  *add_twin(instruction) = twin;
  return all_modifiers_taken(first) && all_modifiers_taken(second);
}
