// The helpers of cu2hip/progress.hpp, in a tree that was translated or that calls them by hand, and
// the library calls that may involve other threads.
#include "analysis/lower/lower.h"
#include "tree/tokens.h"

#define TRUSTING_HELPERS "in_turns in_reverse_turns with_lock"
#define HELPERS TRUSTING_HELPERS " go_first else_first meet pin spread"

// The name of the function whose arguments the token is among, if `cu2hip::` qualifies it.
static size_t helper_around(const File* file, size_t token) {
  long depth = 0;
  for (; token < file->tokens.count && depth <= 0; token--) {
    if (!depth && token_is(file, token, ";")) return NO_TOKEN;
    depth += bracket_step(file, token);
  }
  if (token_is(file, token, ">") && token_is(file, token - 2, "<")) token -= 3;
  return token_is(file, qualifier_of(file, token), "cu2hip") ? token : NO_TOKEN;
}

unsigned helper_flags(const File* file, const Function* function, bool is_lambda) {
  if (!map_has(&file->word_by_text, slice_of("cu2hip"))) return 0;
  unsigned flags = 0;
  size_t start = token_from(file, function->offset);
  while (is_lambda && start && !token_is(file, start, "[")) start--;
  size_t helper = is_lambda ? helper_around(file, start - 1) : NO_TOKEN;
  if (token_in(file, helper, HELPERS)) flags |= IS_GIVEN_TO_HELPER;
  if (token_in(file, helper, TRUSTING_HELPERS)) flags |= IS_IN_TURNS;
  size_t end =
      function->outline.statements.count ? function->outline.statements.items[0].span.end : 0;
  for (size_t token = start; token < file->tokens.count && token_offset(file, token) < end;
       token++) {
    if (token_is(file, token, "cu2hip") && !token_in(file, token + 2, HELPERS))
      flags |= IS_TRANSLATED;
    if (token_is(file, token, "CU2HIP_SPREAD_KERNEL")) flags |= IS_SPREAD;
  }
  return flags;
}

ValueId call_object(Lowering* lowering, const Call* call, const Node* object) {
  if (!object) return emit_unknown(lowering);
  Instruction invoke = {.opcode = I_CALL, .name = "operator()"};
  Cursors methods = children_of(class_of(clang_getCursorType(object->cursor)));
  EACH(method, methods) {
    if (equal(name_of(*method), invoke.name))
      invoke.number = function_id(lowering->context->unit, *method);
  }
  invoke.operands[1] = operand_address(lowering, lower_expression(lowering, object));
  return emit_load(lowering, emit_at(lowering, call->node, invoke));
}

void emit_pin(Lowering* lowering, const Call* call) {
  ValueId active =
      emit_at(lowering, call->node, (Instruction){I_COLLECTIVE, C_ACTIVE_MASK, HAS_MASK});
  emit_at(
      lowering, call->node,
      (Instruction){I_COLLECTIVE, C_SYNC, HAS_MASK, .operands = {0, 0, active}, .name = "pin()"});
}

static void call_if(Lowering* lowering, const Call* call, ValueId condition, const Node* work) {
  int64_t end = emit_if(lowering, condition, call->node);
  call_object(lowering, call, work);
  emit_label(lowering, end, NULL);
}

static ValueId lower_ordered(Lowering* lowering, const Call* call) {
  ValueId zero = emit_constant(lowering, 0);
  ValueId holds = emit_arithmetic(lowering, A_NOT_EQUAL, argument_value(lowering, call, 0), zero);
  bool has_sides = call->arguments.count == 3;
  call_if(lowering, call, has_sides ? emit_arithmetic(lowering, A_EQUAL, holds, zero) : holds,
          LAST(call->arguments));
  emit_pin(lowering, call);
  if (has_sides) call_if(lowering, call, holds, call->arguments.items[1]);
  return holds;
}

bool lower_helper_call(Lowering* lowering, const Call* call, Operand* result) {
  if (call->is_method || !word_in(call->name, HELPERS " is_filler")) return false;
  if (clang_Cursor_isNull(call->callee) || !equal(outer_namespace(call->callee), "cu2hip"))
    return false;
  *result = as_value(emit_constant(lowering, 0));
  if (equal(call->name, "pin")) emit_pin(lowering, call);
  if (ends_with(call->name, "_first")) *result = as_value(lower_ordered(lowering, call));
  for (size_t i = 1; equal(call->name, "meet") && i < call->arguments.count; i++)
    call_object(lowering, call, call->arguments.items[i]);
  if (equal(call->name, "with_lock")) call_object(lowering, call, call->arguments.items[0]);
  if (word_in(call->name, TRUSTING_HELPERS))
    *result = as_value(call_object(lowering, call, LAST(call->arguments)));
  return true;
}

bool may_involve_others(Lowering* lowering, const Call* call) {
  const char* library = outer_namespace(call->callee);
  const char* owner = name_of(clang_getCursorSemanticParent(call->callee));
  if (equal(library, "cu2hip")) lowering->function.flags |= IS_TRANSLATED;
  if (equal(library, "cub"))
    return !call->is_method || starts_with(owner, "Warp") || starts_with(owner, "Block");
  if (equal(library, "cooperative_groups")) return !starts_with(call->name, "operator");
  return equal(library, "nvcuda") || equal(owner, "pipeline") || equal(call->name, "memcpy_async");
}
