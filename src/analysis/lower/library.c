// The other functions of CUDA and C++ whose meaning matters. Any that is not here is taken to
// depend on its arguments alone.
#include "analysis/lower/lower.h"

static bool lower_memory_call(Lowering* lowering, const Call* call, Operand* result) {
  bool is_fresh = word_in(call->name, "__ldcg __ldcv ThreadLoad");
  if (is_fresh || word_in(call->name, "__ldg __ldca __ldcs __ldlu")) {
    Operand source = {.address = argument_value(lowering, call, 0), .is_volatile = is_fresh};
    *result = as_value(read_operand(lowering, source));
  } else if (word_in(call->name, "__stcg __stcs __stwb __stwt ThreadStore")) {
    Operand target = {.address = argument_value(lowering, call, 0), .is_volatile = true};
    write_operand(lowering, target, argument_value(lowering, call, 1), call->node);
  } else if (starts_with(call->name, "__threadfence") || equal(call->name, "atomic_thread_fence")) {
    emit_at(lowering, call->node, (Instruction){I_FENCE, .order = ORDER_SEQ_CST});
  } else {
    return false;
  }
  return true;
}

static bool lower_method(Lowering* lowering, const Call* call, Operand* result) {
  if (clang_Cursor_isNull(call->callee) || call->arguments.count != 1) return false;
  if (equal(call->name, "operator=")) {
    ValueId value = argument_value(lowering, call, 0);
    *result = as_object(object_address(lowering, call));
    write_operand(lowering, *result, value, call->node);
    return true;
  }
  if (!equal(call->name, "operator[]")) return false;
  Operand container = as_object(object_address(lowering, call));
  container.is_array = equal(name_of(clang_getCursorSemanticParent(call->callee)), "array");
  ValueId first = read_operand(lowering, container);
  *result = as_object(emit_arithmetic(lowering, A_INDEX, first, argument_value(lowering, call, 0)));
  return true;
}

static bool keeps_its_argument(const char* name) {
  return word_in(name,
                 "move forward launder bit_cast __builtin_expect __builtin_assume_aligned "
                 "raw_pointer_cast __float_as_int __float_as_uint __int_as_float __uint_as_float "
                 "__double_as_longlong __longlong_as_double __cvta_generic_to_shared "
                 "__cvta_generic_to_global");
}

bool lower_library_call(Lowering* lowering, const Call* call, Operand* result) {
  if (call->is_method) return lower_method(lowering, call, result);
  const char* name = call->name;
  const Node* first = call->arguments.count ? call->arguments.items[0] : NULL;
  if (first && keeps_its_argument(name)) {
    *result = lower_expression(lowering, first);
  } else if (first && equal(name, "addressof")) {
    *result = as_value(operand_address(lowering, lower_expression(lowering, first)));
  } else if (call->arguments.count == 2 && word_in(name, "min max umin umax")) {
    ValueId left = argument_value(lowering, call, 0);
    *result = as_value(emit_arithmetic(lowering, ends_with(name, "min") ? A_MINIMUM : A_MAXIMUM,
                                       left, argument_value(lowering, call, 1)));
  } else if (!first && word_in(name, "clock clock64 now")) {
    *result = as_value(emit(lowering, (Instruction){I_CLOCK}));
  } else if (word_in(name,
                     "__trap __assert_fail __assertfail __builtin_trap __builtin_unreachable")) {
    emit(lowering, (Instruction){I_TRAP});
  } else {
    return lower_memory_call(lowering, call, result);
  }
  return true;
}
