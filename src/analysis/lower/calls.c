#include "analysis/lower/lower.h"

static const Node* overload_set(const Node* node) {
  node = without_wrapping(node);
  if (node->kind != CXCursor_DeclRefExpr) return NULL;
  EACH_CHILD(child, node) {
    if (child->kind == CXCursor_OverloadedDeclRef) return child;
  }
  return NULL;
}

static void read_callee(const Lowering* lowering, const Node* callee, Call* call) {
  callee = without_wrapping(callee);
  call->is_method = callee->kind == CXCursor_MemberRefExpr;
  if (call->is_method) {
    const char* name = member_name(lowering, callee, &call->through_pointer);
    call->name = clang_Cursor_isNull(call->callee) ? name : call->name;
    call->object = expression_child(callee);
  } else if (clang_Cursor_isNull(call->callee)) {
    const Node* overloads = overload_set(callee);
    call->name = name_of(overloads ? overloads->cursor : callee->cursor);
    if (!*call->name) call->name = copy_slice(last_word(lowering->context->unit, callee->cursor));
  }
}

static Call resolved_call(const Lowering* lowering, const Node* node, CXCursor callee) {
  Call call = {.node = node, .name = name_of(callee), .callee = callee};
  int count = clang_Cursor_getNumArguments(node->cursor);
  bool is_member = callee.kind != CXCursor_FunctionDecl && callee.kind != CXCursor_Constructor;
  if (is_member && count > clang_Cursor_getNumArguments(callee) &&
      starts_with(call.name, "operator")) {
    call.is_method = true;
    call.object = argument_node(node, 0);
    call.first_argument = 1;
  } else if (is_member && node->first) {
    read_callee(lowering, node->first, &call);
  }
  for (int i = (int)call.first_argument; i < count; i++)
    PUSH(call.arguments, argument_node(node, (unsigned)i));
  return call;
}

// A template's operator has its name among its operands.
static Call unresolved_call(const Lowering* lowering, const Node* node) {
  Call call = {.node = node, .name = "", .callee = clang_getNullCursor()};
  const Node* callee = NULL;
  EACH_CHILD(child, node) {
    const Node* overloads = overload_set(child);
    if (overloads && starts_with(name_of(overloads->cursor), "operator")) callee = child;
  }
  bool constructs =
      node->kind == CXCursor_CallExpr && clang_Cursor_getNumArguments(node->cursor) < 0;
  if (!callee && !constructs) callee = expression_child(node);
  if (callee) read_callee(lowering, callee, &call);
  EACH_CHILD(child, node) {
    if (child != callee && clang_isExpression(child->kind)) PUSH(call.arguments, child);
  }
  return call;
}

ValueId object_address(Lowering* lowering, const Call* call) {
  if (!call->object) return this_pointer(lowering);
  Operand object = lower_expression(lowering, call->object);
  return call->through_pointer ? read_operand(lowering, object) : operand_address(lowering, object);
}

ValueId argument_value(Lowering* lowering, const Call* call, size_t index) {
  const Node* argument = index < call->arguments.count ? call->arguments.items[index] : NULL;
  if (argument || index >= call->arguments.count) return lower_value(lowering, argument);
  long long number = 0;
  CXCursor given =
      clang_Cursor_getArgument(call->node->cursor, call->first_argument + (unsigned)index);
  return evaluate_integer(given, &number) ? emit_constant(lowering, number)
                                          : emit_unknown(lowering);
}

bool is_on_own_class(const Lowering* lowering, const Call* call) {
  if (!call->is_method) return false;
  if (!call->object) return true;
  CXCursor object_class = class_of(clang_getCursorType(call->object->cursor));
  return without_wrapping(call->object)->kind == CXCursor_CXXThisExpr ||
         (!clang_Cursor_isNull(object_class) &&
          cursor_place(lowering->context->unit, object_class).file);
}

static ValueId pass_arguments(Lowering* lowering, const Call* call) {
  ValueId last = 0;
  for (size_t i = 0; i < call->arguments.count; i++) {
    const Node* node = call->arguments.items[i];
    Operand given =
        node ? lower_expression(lowering, node) : as_value(argument_value(lowering, call, i));
    CXType type = clang_Cursor_isNull(call->callee)
                      ? (CXType){CXType_Invalid}
                      : clang_getArgType(clang_getCursorType(call->callee), (unsigned)i);
    bool refers = type.kind != CXType_Invalid && is_reference(type);
    bool may_write =
        refers && !clang_isConstQualifiedType(clang_getPointeeType(clang_getCanonicalType(type)));
    if (!may_write && (given.value || (!refers && (given.is_volatile || given.is_array))))
      given = as_value(read_operand(lowering, given));
    last = emit(lowering, (Instruction){.opcode = I_ARGUMENT,
                                        .flags = may_write ? MAY_WRITE : 0,
                                        .operands = {operand_address(lowering, given), last}});
  }
  return last;
}

// clang declares a built-in where the tree first calls it.
static bool is_declared_in_tree(const Lowering* lowering, CXCursor function) {
  bool is_built_in = clang_Cursor_isNull(clang_getCursorDefinition(function)) &&
                     starts_with(name_of(function), "__");
  return !is_built_in && cursor_place(lowering->context->unit, function).file;
}

static Operand emit_call(Lowering* lowering, const Call* call, ValueId object) {
  Unit* unit = lowering->context->unit;
  Instruction step = {.opcode = I_CALL, .name = call->name};
  step.operands[1] = call->is_method ? object_address(lowering, call) : object;
  step.operands[0] = pass_arguments(lowering, call);
  CXType result = {CXType_Invalid};
  if (clang_Cursor_isNull(call->callee)) {
    step.flags = BY_NAME;
    step.number = call->object ? class_number(class_of(clang_getCursorType(call->object->cursor)))
                               : lowering->function.owner;
  } else {
    bool is_own = is_declared_in_tree(lowering, call->callee);
    result = clang_getCanonicalType(clang_getCursorResultType(call->callee));
    step.number = is_own ? function_id(unit, call->callee) : name_number(call->name);
    step.flags = (is_own ? 0U : IN_LIBRARY) | (is_reference(result) ? GIVES_ADDRESS : 0U) |
                 (clang_CXXMethod_isConst(call->callee) ? 0U : MAY_WRITE);
    if (!is_own && may_involve_others(lowering, call)) step.flags |= SEES_BLOCK;
  }
  Operand returned = as_object(emit_at(lowering, call->node, step));
  returned.is_volatile =
      step.flags & GIVES_ADDRESS && clang_isVolatileQualifiedType(clang_getPointeeType(result));
  return returned;
}

static bool has_own_body(const Lowering* lowering, CXCursor function) {
  return is_declared_in_tree(lowering, function) && !clang_CXXMethod_isDefaulted(function);
}

static void construct_in_library(Lowering* lowering, const Call* call, ValueId place) {
  CXCursor callee = call->callee;
  size_t count = call->arguments.count;
  const Node* first = count ? call->arguments.items[0] : NULL;
  const char* class_name = name_of(clang_getCursorSemanticParent(callee));
  bool copies = clang_CXXConstructor_isCopyConstructor(callee) ||
                clang_CXXConstructor_isMoveConstructor(callee);
  if (first && !copies && equal(class_name, "atomic_ref")) {
    emit_store(lowering, place, operand_address(lowering, lower_expression(lowering, first)));
  } else if (count == 2 && equal(class_name, "pair")) {
    emit_store(lowering, emit_field(lowering, place, "first"), argument_value(lowering, call, 0));
    emit_store(lowering, emit_field(lowering, place, "second"), argument_value(lowering, call, 1));
  } else if (count == 1) {
    emit_store(lowering, place, argument_value(lowering, call, 0));
  } else if (count) {
    emit_store(lowering, place, read_operand(lowering, emit_call(lowering, call, 0)));
  }
}

static Operand construct(Lowering* lowering, const Call* call, ValueId place) {
  if (!place) place = emit_temporary(lowering, emit_unknown(lowering));
  if (has_own_body(lowering, call->callee)) {
    emit_call(lowering, call, place);
  } else {
    construct_in_library(lowering, call, place);
  }
  return as_object(place);
}

// In a template, an operator on an unknown type is taken for the built-in one.
static bool lower_operator(Lowering* lowering, const Call* call, Operand* result) {
  if (!starts_with(call->name, "operator") || !call->arguments.count) return false;
  const char* symbol = call->name + strlen("operator");
  const Node* const* operands = call->arguments.items;
  if (call->arguments.count == 1 || word_in(symbol, "++ --")) {
    for (int kind = CXUnaryOperator_PostInc; kind <= CXUnaryOperator_LNot; kind++) {
      bool is_postfix = kind <= CXUnaryOperator_PostDec;
      if (is_postfix != (call->arguments.count == 2) ||
          !equal(symbol, take_string(clang_getUnaryOperatorKindSpelling(kind))))
        continue;
      *result = lower_unary(lowering, call->node, kind, operands[0]);
      return true;
    }
    return false;
  }
  for (int kind = CXBinaryOperator_Mul; kind <= CXBinaryOperator_Comma; kind++) {
    if (!equal(symbol, take_string(clang_getBinaryOperatorKindSpelling(kind)))) continue;
    *result = lower_binary(lowering, call->node, kind, operands[0], operands[1]);
    return true;
  }
  return false;
}

static Operand lower_unresolved(Lowering* lowering, const Call* call) {
  Operand result = {0};
  if (lower_operator(lowering, call, &result)) return result;
  bool constructs = !*call->name && !call->is_method;
  if (constructs && call->arguments.count == 1) return as_value(argument_value(lowering, call, 0));
  if (!is_on_own_class(lowering, call) &&
      (lower_atomic_call(lowering, call, &result) || lower_warp_call(lowering, call, &result) ||
       lower_group_call(lowering, call, &result) || lower_library_call(lowering, call, &result)))
    return result;
  return emit_call(lowering, call, 0);
}

// A function that is a template's argument is named by its address.
static CXCursor callee_of(const Node* call) {
  CXCursor callee = clang_getCursorReferenced(call->cursor);
  if (is_function(callee.kind) || call->kind != CXCursor_CallExpr || !call->first) return callee;
  const Node* name = without_wrapping(call->first);
  while ((name->kind == CXCursor_UnaryOperator || name->kind == CXCursor_DeclRefExpr) &&
         expression_child(name))
    name = without_wrapping(expression_child(name));
  CXCursor named = clang_getCursorReferenced(name->cursor);
  return name->kind == CXCursor_DeclRefExpr && named.kind == CXCursor_FunctionDecl ? named : callee;
}

Operand lower_call(Lowering* lowering, const Node* node, ValueId place) {
  CXCursor callee = callee_of(node);
  if (node->kind != CXCursor_CallExpr || !is_function(callee.kind)) {
    Call call = unresolved_call(lowering, node);
    return lower_unresolved(lowering, &call);
  }
  Call call = resolved_call(lowering, node, callee);
  if (callee.kind == CXCursor_Constructor) return construct(lowering, &call, place);
  Operand result = {0};
  // A function that the tree only declares again, such as atomicAdd, is still CUDA's.
  bool is_own = has_own_body(lowering, callee) &&
                (cursor_place(lowering->context->unit, clang_getCanonicalCursor(callee)).file ||
                 !clang_Cursor_isNull(clang_getCursorDefinition(callee)));
  if (!is_own &&
      (lower_helper_call(lowering, &call, &result) || lower_atomic_call(lowering, &call, &result) ||
       lower_warp_call(lowering, &call, &result) || lower_group_call(lowering, &call, &result) ||
       lower_library_call(lowering, &call, &result)))
    return result;
  return emit_call(lowering, &call, 0);
}
