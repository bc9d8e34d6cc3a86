// Inline PTX: its accesses, fences, barriers and special registers. Any other instruction's outputs
// depend on the statement's inputs.
#include <stdlib.h>

#include "analysis/lower/lower.h"
#include "target/waves.h"
#include "tree/asm_statement.h"
#include "tree/ptx.h"

typedef struct {
  Lowering* lowering;
  const Node* node;
  VECTOR(Operand) operands;
} Assembly;

static Operand operand_named(const Assembly* assembly, const PtxInstruction* instruction,
                             size_t index) {
  const char* text = index < instruction->operands.count ? instruction->operands.items[index] : "";
  text += strspn(text, "[{");
  char* end = NULL;
  long long number = strtoll(text + (*text == '%'), &end, 0);
  if (end == text + (*text == '%')) return (Operand){0};
  if (*text != '%') return as_value(emit_constant(assembly->lowering, number));
  return (size_t)number < assembly->operands.count ? assembly->operands.items[number]
                                                   : (Operand){0};
}

static ValueId input(const Assembly* assembly, const PtxInstruction* instruction, size_t index) {
  return read_operand(assembly->lowering, operand_named(assembly, instruction, index));
}

static void give(const Assembly* assembly, const PtxInstruction* instruction, ValueId value) {
  write_operand(assembly->lowering, operand_named(assembly, instruction, 0), value, assembly->node);
}

static Instruction read_qualifiers(const PtxInstruction* instruction) {
  Instruction step = {.scope = THREADS_RUNTIME};
  EACH(qualifier, instruction->qualifiers) {
    if (word_in(*qualifier, "relaxed acquire release acq_rel"))
      step.order = order_named(*qualifier);
    if (word_in(*qualifier, "volatile cg cv mmio")) step.flags = IS_VOLATILE;
    if (equal(*qualifier, "cas")) step.detail = OP_COMPARE_EXCHANGE;
    if (equal(*qualifier, "exch")) step.detail = OP_EXCHANGE;
    if (word_in(*qualifier, "add and or xor min max inc dec"))
      step.detail = op_named(format("fetch_%s", *qualifier));
  }
  return step;
}

static void lower_access(const Assembly* assembly, const PtxInstruction* instruction) {
  Instruction step = read_qualifiers(instruction);
  bool has_result = word_in(instruction->opcode, "ld atom");
  bool loads = equal(instruction->opcode, "ld");
  step.opcode = step.order || step.detail ? I_ATOMIC : loads ? I_LOAD : I_STORE;
  if (step.opcode == I_ATOMIC && !step.detail) step.detail = loads ? OP_LOAD : OP_STORE;
  if (step.opcode == I_ATOMIC && !step.order) step.order = ORDER_RELAXED;
  bool compares = step.detail == OP_COMPARE_EXCHANGE;
  step.operands[0] = input(assembly, instruction, has_result);
  if (compares) step.operands[2] = input(assembly, instruction, 2);
  if (!loads) step.operands[1] = input(assembly, instruction, 1U + has_result + compares);
  ValueId result = emit_at(assembly->lowering, assembly->node, step);
  if (has_result) give(assembly, instruction, result);
}

static void lower_register(const Assembly* assembly, const PtxInstruction* instruction) {
  Lowering* lowering = assembly->lowering;
  const char* name = LAST(instruction->operands) + strspn(LAST(instruction->operands), "%");
  if (starts_with(name, "tid.") || starts_with(name, "ntid.") || equal(name, "warpid"))
    note_hidden_index(lowering, assembly->node);
  if (word_in(name, "clock clock64 globaltimer globaltimer_lo")) {
    give(assembly, instruction, emit(lowering, (Instruction){I_CLOCK}));
  } else if (word_in(name, "laneid warpid") || starts_with(name, "lanemask_")) {
    ValueId rank = emit_special(lowering, S_THREAD_RANK, 0);
    ValueId value = emit_arithmetic(lowering, equal(name, "warpid") ? A_DIVIDE : A_REMAINDER, rank,
                                    emit_constant(lowering, WARP_LANES));
    give(assembly, instruction,
         starts_with(name, "lanemask_") ? emit_arithmetic(lowering, A_OTHER, value, 0) : value);
  } else if (word_in(name, "tid.x tid.y tid.z")) {
    give(assembly, instruction, emit_special(lowering, S_THREAD_INDEX, name[4] - 'x'));
  }
}

static void lower_instruction(const Assembly* assembly, const PtxInstruction* instruction) {
  Lowering* lowering = assembly->lowering;
  const char* opcode = instruction->opcode;
  if (word_in(opcode, "ld st atom red")) {
    lower_access(assembly, instruction);
  } else if (word_in(opcode, "membar fence")) {
    emit_at(lowering, assembly->node, (Instruction){I_FENCE, .order = ORDER_SEQ_CST});
  } else if (word_in(opcode, "bar barrier") && strings_contain(&instruction->qualifiers, "sync")) {
    bool of_warp = strings_contain(&instruction->qualifiers, "warp");
    ValueId members =
        of_warp ? input(assembly, instruction, 0) : emit_constant(lowering, WHOLE_BLOCK);
    emit_at(lowering, assembly->node,
            (Instruction){I_COLLECTIVE, C_SYNC, of_warp ? HAS_MASK : 0, .operands = {0, 0, members},
                          .name = of_warp ? "bar.warp.sync" : "bar.sync"});
  } else if (equal(opcode, "mov") && instruction->operands.count == 2) {
    lower_register(assembly, instruction);
  } else if (equal(opcode, "trap")) {
    emit(lowering, (Instruction){I_TRAP});
  }
}

void lower_assembly(Lowering* lowering, const Node* node) {
  Unit* unit = lowering->context->unit;
  Place place = spelled_place(unit, clang_getCursorLocation(node->cursor));
  if (!unit->object_macros.count) unit->object_macros = find_object_macros(unit->request->tree);
  AsmStatement statement;
  if (!place.file || !read_asm_statement(place.file, token_starting_at(place.file, place.offset),
                                         &unit->object_macros, &statement))
    return;
  Assembly assembly = {lowering, node};
  ValueId inputs = emit_constant(lowering, name_number(statement.text));
  EACH_CHILD(child, node) {
    if (!clang_isExpression(child->kind)) continue;
    Operand operand = lower_expression(lowering, child);
    if (assembly.operands.count >= statement.output_count) {
      operand = as_value(read_operand(lowering, operand));
      inputs = emit_arithmetic(lowering, A_OTHER, operand.value, inputs);
    }
    PUSH(assembly.operands, operand);
  }
  for (size_t i = 0; i < statement.output_count && i < assembly.operands.count; i++) {
    ValueId own = emit_arithmetic(lowering, A_OTHER, inputs, emit_constant(lowering, (int64_t)i));
    write_operand(lowering, assembly.operands.items[i], own, node);
  }
  PtxProgram program = parse_ptx(statement.text);
  EACH(instruction, program) lower_instruction(&assembly, instruction);
}
