#include "analysis/lower/lower.h"

ValueId emit(Lowering* lowering, Instruction instruction) {
  PUSH(lowering->function.code, instruction);
  return (ValueId)lowering->function.code.count - 1;
}

ValueId emit_at(Lowering* lowering, const Node* node, Instruction instruction) {
  Place place = node ? cursor_place(lowering->context->unit, node->cursor) : (Place){0};
  bool is_here = place.file && place.file->index == lowering->function.file;
  instruction.offset = is_here ? (uint32_t)place.offset : lowering->function.offset;
  return emit(lowering, instruction);
}

ValueId emit_constant(Lowering* lowering, int64_t number) {
  return emit(lowering, (Instruction){.opcode = I_CONSTANT, .number = number});
}

ValueId emit_unknown(Lowering* lowering) { return emit(lowering, (Instruction){I_UNKNOWN}); }

ValueId emit_arithmetic(Lowering* lowering, Arithmetic operation, ValueId left, ValueId right) {
  return emit(lowering, (Instruction){I_ARITHMETIC, operation, .operands = {left, right}});
}

ValueId emit_special(Lowering* lowering, Special special, int axis) {
  return emit(lowering, (Instruction){I_SPECIAL, special, .number = axis});
}

void note_hidden_index(Lowering* lowering, const Node* node) {
  emit_at(lowering, node, (Instruction){I_SPECIAL, S_BLOCK_SIZE, SEES_BLOCK});
}

// A template knows a member only by its name, so the name is the member. Small numbers are left for
// the offsets of elements.
int64_t name_number(const char* name) {
  return (int64_t)(hash_slice(slice_of(name)) >> 24 | 1ULL << 40);
}

ValueId emit_field(Lowering* lowering, ValueId object, const char* name) {
  return emit(
      lowering,
      (Instruction){
          .opcode = I_FIELD, .operands = {object}, .number = name_number(name), .name = name});
}

ValueId emit_load(Lowering* lowering, ValueId address) {
  return emit(lowering, (Instruction){.opcode = I_LOAD, .operands = {address}});
}

void emit_store(Lowering* lowering, ValueId address, ValueId value) {
  emit_at(lowering, NULL, (Instruction){.opcode = I_STORE, .operands = {address, value}});
}

ValueId emit_temporary(Lowering* lowering, ValueId value) {
  ValueId local = emit(lowering, (Instruction){.opcode = I_LOCAL});
  emit(lowering, (Instruction){.opcode = I_STORE, .operands = {local, value}});
  return local;
}

int64_t new_labels(Lowering* lowering, unsigned count) {
  lowering->function.label_count += count;
  return lowering->function.label_count - count;
}

void emit_label(Lowering* lowering, int64_t label, const Node* node) {
  emit_at(lowering, node, (Instruction){.opcode = I_LABEL, .number = label});
}

void emit_jump(Lowering* lowering, int64_t label) {
  emit(lowering, (Instruction){.opcode = I_JUMP, .number = label});
}

int64_t emit_if(Lowering* lowering, ValueId condition, const Node* node) {
  int64_t taken = new_labels(lowering, 2);
  emit_at(lowering, node,
          (Instruction){.opcode = I_BRANCH, .operands = {condition}, .number = taken});
  emit_label(lowering, taken, NULL);
  return taken + 1;
}

ValueId read_operand(Lowering* lowering, Operand operand) {
  if (operand.value) return operand.value;
  if (!operand.address) return emit_unknown(lowering);
  if (operand.is_array) return emit_arithmetic(lowering, A_DECAY, operand.address, 0);
  return emit(lowering, (Instruction){.opcode = I_LOAD,
                                      .flags = operand.is_volatile ? IS_VOLATILE : 0,
                                      .operands = {operand.address}});
}

ValueId operand_address(Lowering* lowering, Operand operand) {
  return operand.address ? operand.address
                         : emit_temporary(lowering, read_operand(lowering, operand));
}

void write_operand(Lowering* lowering, Operand target, ValueId value, const Node* node) {
  emit_at(lowering, node,
          (Instruction){.opcode = I_STORE,
                        .flags = target.is_volatile ? IS_VOLATILE : 0,
                        .operands = {operand_address(lowering, target), value}});
}
