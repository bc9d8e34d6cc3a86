// Atomics of every family, and the barriers, latches and semaphores that are made of them.
#include "analysis/lower/lower.h"
#include "analysis/parse/atomic_types.h"
#include "analysis/parse/operations.h"
#include "analysis/vocabulary.h"

typedef struct {
  Instruction step;    // with its address
  size_t first_value;  // among the call's arguments
  bool expects_by_pointer;
} Access;

static ValueId emit_access(Lowering* lowering, const Call* call, Instruction step,
                           AtomicOp operation, ValueId value) {
  step.opcode = I_ATOMIC;
  step.detail = operation;
  step.operands[1] = value;
  return emit_at(lowering, call->node, step);
}

// Repeats an access while its result compares so with `other`.
static void emit_wait(Lowering* lowering, const Call* call, Instruction step, AtomicOp operation,
                      Arithmetic comparison, ValueId other) {
  int64_t again = new_labels(lowering, 1);
  emit_label(lowering, again, call->node);
  ValueId seen = emit_access(lowering, call, step, operation, operation == OP_LOAD ? 0 : other);
  int64_t end = emit_if(lowering, emit_arithmetic(lowering, comparison, seen, other), call->node);
  emit_jump(lowering, again);
  emit_label(lowering, end, NULL);
}

static Operand lower_compare_exchange(Lowering* lowering, const Call* call, Access access) {
  const Node* given = call->arguments.items[access.first_value];
  Operand expected = given ? lower_expression(lowering, given) : (Operand){0};
  if (access.expects_by_pointer) expected = as_object(read_operand(lowering, expected));
  ValueId desired = argument_value(lowering, call, access.first_value + 1);
  access.step.operands[2] = read_operand(lowering, expected);
  ValueId found = emit_access(lowering, call, access.step, OP_COMPARE_EXCHANGE, desired);
  write_operand(lowering, expected, found, call->node);
  return as_value(emit_arithmetic(lowering, A_EQUAL, found, access.step.operands[2]));
}

static Operand lower_access(Lowering* lowering, const Call* call, Access access) {
  AtomicOp operation = (AtomicOp)access.step.detail;
  if (operation == OP_NOTIFY) return (Operand){0};
  if (operation == OP_COMPARE_EXCHANGE && call->arguments.count > access.first_value)
    return lower_compare_exchange(lowering, call, access);
  ValueId value = 0;
  if (ends_with(call->name, "++") || ends_with(call->name, "--") ||
      strstr(call->name, "test_and_set")) {
    value = emit_constant(lowering, 1);
  } else if (strstr(call->name, "clear")) {
    value = emit_constant(lowering, 0);
  } else if (operation != OP_LOAD) {
    value = argument_value(lowering, call, access.first_value);
  }
  if (operation != OP_WAIT)
    return as_value(emit_access(lowering, call, access.step, operation, value));
  emit_wait(lowering, call, access.step, OP_LOAD, A_EQUAL, value);
  return (Operand){0};
}

static Operand lower_legacy(Lowering* lowering, const Call* call, AtomicOp operation) {
  Instruction step = {.order = ORDER_RELAXED, .scope = legacy_scope(slice_of(call->name))};
  step.operands[0] = argument_value(lowering, call, 0);
  bool compares = operation == OP_COMPARE_EXCHANGE;
  if (compares) step.operands[2] = argument_value(lowering, call, 1);
  return as_value(emit_access(lowering, call, step, operation,
                              argument_value(lowering, call, compares ? 2 : 1)));
}

static Operand lower_resolved(Lowering* lowering, const Call* call, const Operation* operation) {
  Access access = {
      {.detail = operation->operation, .order = operation->order, .scope = operation->scope}};
  if (operation->operation == OP_FENCE) {
    access.step.opcode = I_FENCE;
    return as_value(emit_at(lowering, call->node, access.step));
  }
  ValueId object =
      call->is_method ? object_address(lowering, call) : argument_value(lowering, call, 0);
  access.step.operands[0] =
      ends_with(operation->name, "_ref") ? emit_load(lowering, object) : object;
  access.first_value = access.expects_by_pointer = !call->is_method;
  return lower_access(lowering, call, access);
}

static Order spelled_order(const Call* call) {
  EACH(argument, call->arguments) {
    const char* name = *argument ? name_of(without_wrapping(*argument)->cursor) : "";
    if (starts_with(name, "memory_order_")) name += strlen("memory_order_");
    if (order_named(name) != ORDER_RUNTIME && order_named(name) != ORDER_NONE)
      return order_named(name);
  }
  return ORDER_SEQ_CST;
}

// A template calls `load` or its kin on a type that is not known to be anything else.
static bool lower_dependent(Lowering* lowering, const Call* call, Operand* result) {
  AtomicOp operation = class_operation(call->name);
  if (!call->is_method || !operation || operation == OP_FENCE) return false;
  CXCursor object_class = class_of(clang_getCursorType(call->object->cursor));
  if (clang_Cursor_isNull(object_class) ? word_in(call->name, "clear test wait")
                                        : !is_atomic_class(object_class))
    return false;
  Access access = {{.detail = operation,
                    .flags = BY_NAME,
                    .order = spelled_order(call),
                    .scope = THREADS_RUNTIME}};
  access.step.operands[0] = object_address(lowering, call);
  *result = lower_access(lowering, call, access);
  return true;
}

// nvcc's __nv_atomic_load_n and its kin. The forms that pass values by address are left as calls.
static bool lower_builtin(Lowering* lowering, const Call* call, Operand* result) {
  if (!starts_with(call->name, "__nv_atomic_")) return false;
  const char* stem = call->name + strlen("__nv_atomic_");
  bool by_value = ends_with(stem, "_n");
  AtomicOp operation =
      op_named(by_value ? format("%.*s", (int)strlen(stem) - 2, stem)
                        : format("fetch_%s", stem + (starts_with(stem, "fetch_") ? 6 : 0)));
  size_t order_index = operation == OP_LOAD ? 1 : operation == OP_COMPARE_EXCHANGE ? 4 : 2;
  if (equal(stem, "thread_fence")) {
    *result =
        as_value(emit_at(lowering, call->node, (Instruction){I_FENCE, .order = ORDER_SEQ_CST}));
    return true;
  }
  if (!operation || call->arguments.count <= order_index || !call->arguments.items[order_index])
    return false;
  long long order = 0;
  bool is_known = evaluate_integer(call->arguments.items[order_index]->cursor, &order) &&
                  order >= 0 && order <= ORDER_SEQ_CST - ORDER_RELAXED;
  Access access = {{.detail = operation,
                    .order = is_known ? (Order)(ORDER_RELAXED + order) : ORDER_RUNTIME,
                    .scope = THREADS_RUNTIME,
                    .operands = {argument_value(lowering, call, 0)}},
                   1,
                   true};
  *result = lower_access(lowering, call, access);
  return true;
}

// Each is one word: a semaphore's is taken by an exchange, and the others' must come to zero.
static bool lower_sync_object(Lowering* lowering, const Call* call, Operand* result) {
  if (!call->is_method || !call->object) return false;
  CXCursor object_class = class_of(clang_getCursorType(without_wrapping(call->object)->cursor));
  if (clang_Cursor_isNull(object_class) || !word_in(outer_namespace(object_class), "cuda std") ||
      !word_in(name_of(object_class), "barrier latch counting_semaphore binary_semaphore"))
    return false;
  Instruction step = {.order = ORDER_ACQ_REL, .scope = THREADS_RUNTIME, .flags = IN_SYNC_OBJECT};
  step.operands[0] = object_address(lowering, call);
  for (size_t i = 0; i < call->arguments.count; i++) argument_value(lowering, call, i);
  ValueId zero = emit_constant(lowering, 0);
  *result = as_value(zero);
  if (word_in(call->name, "release count_down arrive arrive_and_drop arrive_and_wait"))
    emit_access(lowering, call, step, OP_FETCH_ADD, emit_constant(lowering, 1));
  if (word_in(call->name, "wait wait_parity arrive_and_wait"))
    emit_wait(lowering, call, step, OP_LOAD, A_NOT_EQUAL, zero);
  if (equal(call->name, "acquire")) emit_wait(lowering, call, step, OP_EXCHANGE, A_EQUAL, zero);
  if (starts_with(call->name, "try_")) {
    bool takes = starts_with(call->name, "try_acquire");
    ValueId seen =
        emit_access(lowering, call, step, takes ? OP_EXCHANGE : OP_LOAD, takes ? zero : 0);
    *result = as_value(emit_arithmetic(lowering, takes ? A_NOT_EQUAL : A_EQUAL, seen, zero));
  }
  return true;
}

bool lower_atomic_call(Lowering* lowering, const Call* call, Operand* result) {
  AtomicOp legacy = call->is_method ? OP_NONE : legacy_operation(slice_of(call->name));
  Operation operation;
  if (legacy) {
    *result = lower_legacy(lowering, call, legacy);
  } else if (lower_sync_object(lowering, call, result) || lower_builtin(lowering, call, result)) {
    return true;
  } else if (clang_Cursor_isNull(call->callee)) {
    return lower_dependent(lowering, call, result);
  } else if (read_operation(lowering->context, call->node, &operation)) {
    *result = lower_resolved(lowering, call, &operation);
  } else {
    return false;
  }
  return true;
}
