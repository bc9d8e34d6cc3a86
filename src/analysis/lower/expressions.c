#include "analysis/lower/lower.h"

ValueId lower_value(Lowering* lowering, const Node* node) {
  return node ? read_operand(lowering, lower_expression(lowering, node)) : emit_unknown(lowering);
}

// Negative for a signed type, and 0 for one that is no integer or needs no narrowing.
static int integer_bits(CXType type) {
  switch (type.kind) {
    case CXType_Char_U:
    case CXType_UChar: return 8;
    case CXType_UShort: return 16;
    case CXType_UInt: return 32;
    case CXType_Char_S:
    case CXType_SChar: return -8;
    case CXType_Short: return -16;
    case CXType_Int: return -32;
    default: return 0;
  }
}

static ValueId narrowed(Lowering* lowering, ValueId value, int bits) {
  if (!bits) return value;
  return emit(lowering,
              (Instruction){I_ARITHMETIC, A_CONVERT, .operands = {value}, .number = bits});
}

static bool is_floating(CXType type) {
  return type.kind == CXType_Float || type.kind == CXType_Double;
}

static Operand lower_conversion(Lowering* lowering, const Node* cast, const Node* operand) {
  Operand inner = lower_expression(lowering, operand);
  CXType to = clang_getCanonicalType(clang_getCursorType(cast->cursor));
  CXType from = clang_getCanonicalType(clang_getCursorType(operand->cursor));
  bool is_written = cast->kind != CXCursor_UnexposedExpr && cast->kind != CXCursor_ParenExpr;
  // `(volatile int&)flag`
  if (is_written && inner.address && clang_isVolatileQualifiedType(to)) {
    inner.is_volatile = true;
    return inner;
  }
  if (to.kind == from.kind || to.kind == CXType_Void) return inner;
  if (to.kind == CXType_Bool) {
    ValueId value = read_operand(lowering, inner);
    return as_value(emit_arithmetic(lowering, A_NOT_EQUAL, value, emit_constant(lowering, 0)));
  }
  if (to.kind == CXType_Pointer && inner.is_array) return as_value(read_operand(lowering, inner));
  // A cast to a reference keeps the object, and libclang shows only the type referred to.
  bool keeps_object = cast->kind == CXCursor_CXXReinterpretCastExpr ||
                      (cast->kind == CXCursor_CStyleCastExpr && size_of(to) == size_of(from));
  if (inner.address && keeps_object) return inner;
  if (is_floating(to) != is_floating(from) && !is_dependent(to) && !is_dependent(from))
    return as_value(emit_arithmetic(lowering, A_OTHER, read_operand(lowering, inner), 0));
  if (!integer_bits(to) || from.kind == CXType_Bool) return inner;
  return as_value(narrowed(lowering, read_operand(lowering, inner), integer_bits(to)));
}

static Operand lower_choice(Lowering* lowering, const Node* node) {
  const Node* arms[] = {node->first->next, node->last};
  ValueId value = emit(lowering, (Instruction){.opcode = I_LOCAL});
  ValueId address = emit(lowering, (Instruction){.opcode = I_LOCAL});
  int64_t other = emit_if(lowering, lower_value(lowering, node->first), node);
  int64_t end = new_labels(lowering, 1);
  bool is_object = true;
  for (size_t i = 0; i < 2; i++) {
    if (i) emit_label(lowering, other, NULL);
    Operand arm = lower_expression(lowering, arms[i]);
    is_object &= arm.address && !arm.is_array;
    emit_store(lowering, value, read_operand(lowering, arm));
    if (arm.address) emit_store(lowering, address, arm.address);
    emit_jump(lowering, end);
  }
  emit_label(lowering, end, NULL);
  return (Operand){.address = is_object ? emit_load(lowering, address) : 0,
                   .value = emit_load(lowering, value)};
}

// Whatever it is, it depends on its parts, and their effects happen.
static Operand lower_parts(Lowering* lowering, const Node* node) {
  ValueId value = 0;
  EACH_CHILD(child, node) {
    if (!clang_isExpression(child->kind)) continue;
    ValueId part = lower_value(lowering, child);
    value = value ? emit_arithmetic(lowering, A_OTHER, value, part) : part;
  }
  long long number = 0;
  if (!value && evaluate_integer(node->cursor, &number)) value = emit_constant(lowering, number);
  return as_value(value ? value : emit_unknown(lowering));
}

static Operand lower_list(Lowering* lowering, const Node* list) {
  CXType type = clang_getCanonicalType(clang_getCursorType(list->cursor));
  CXType element = clang_getArrayElementType(type);
  Cursors fields = fields_of(type);
  if (!list->first) return as_value(emit_constant(lowering, 0));
  if (!fields.count && element.kind == CXType_Invalid)
    return list->first->next ? lower_parts(lowering, list)
                             : lower_expression(lowering, list->first);
  ValueId object = emit_temporary(lowering, emit_constant(lowering, 0));
  size_t index = 0;
  EACH_CHILD(child, list) {
    if (index < fields.count) {
      initialise(lowering, emit_field(lowering, object, name_of(fields.items[index])),
                 clang_getCursorType(fields.items[index]), child);
    } else {
      ValueId offset = emit_constant(lowering, (int64_t)index * size_of(element));
      ValueId first = emit_arithmetic(lowering, A_DECAY, object, 0);
      initialise(lowering, emit_arithmetic(lowering, A_INDEX, first, offset), element, child);
    }
    index++;
  }
  return as_object(object);
}

static Operand lower_floating_literal(Lowering* lowering, const Node* literal) {
  CXEvalResult result = clang_Cursor_Evaluate(literal->cursor);
  double number = result ? clang_EvalResult_getAsDouble(result) : 0;
  int64_t bits = 0;
  memcpy(&bits, &number, sizeof bits);
  if (result) clang_EvalResult_dispose(result);
  return as_value(emit_constant(lowering, bits));
}

static Operand lower_statements(Lowering* lowering, const Node* block) {
  EACH_CHILD(child, block) {
    if (!child->next && clang_isExpression(child->kind)) return lower_expression(lowering, child);
    lower_statement(lowering, child);
  }
  return (Operand){0};
}

// What libclang does not expose: a conversion, a default argument, or a call that did not parse.
static Operand lower_unexposed(Lowering* lowering, const Node* node) {
  const Node* first = expression_child(node);
  if (!first) return lower_parts(lowering, node);
  if (!first->next) return lower_conversion(lowering, node, first);
  CXCursor named = clang_getCursorReferenced(first->cursor);
  bool is_call = (first->kind == CXCursor_MemberRefExpr || first->kind == CXCursor_DeclRefExpr) &&
                 (is_function(named.kind) || !clang_isDeclaration(named.kind));
  return is_call ? lower_call(lowering, node, 0) : lower_parts(lowering, node);
}

// Constants are folded in 64 bits, so one that may have wrapped is narrowed again.
static Operand wrapped(Lowering* lowering, const Node* node, Operand result) {
  bool may_wrap = !result.address &&
                  clang_getCanonicalType(clang_getCursorType(node->cursor)).kind == CXType_UInt;
  return may_wrap ? as_value(narrowed(lowering, read_operand(lowering, result), 32)) : result;
}

static Operand lower_compound(Lowering* lowering, const Node* node) {
  const Node* first = node->first;
  switch (node->kind) {
    case CXCursor_UnaryOperator:
      return wrapped(
          lowering, node,
          lower_unary(lowering, node, clang_getCursorUnaryOperatorKind(node->cursor), first));
    case CXCursor_BinaryOperator:
    case CXCursor_CompoundAssignOperator: {
      enum CXBinaryOperatorKind kind = clang_getCursorBinaryOperatorKind(node->cursor);
      if (!first->next) return lower_parts(lowering, node);
      return wrapped(lowering, node, lower_binary(lowering, node, kind, first, node->last));
    }
    case CXCursor_ArraySubscriptExpr: return lower_subscript(lowering, node, first, node->last);
    case CXCursor_ConditionalOperator:
      return first->next ? lower_choice(lowering, node) : lower_parts(lowering, node);
    case CXCursor_StmtExpr: return lower_statements(lowering, first);
    case CXCursor_ParenExpr:
    case CXCursor_CStyleCastExpr:
    case CXCursor_CXXStaticCastExpr:
    case CXCursor_CXXReinterpretCastExpr:
    case CXCursor_CXXConstCastExpr:
    case CXCursor_CXXFunctionalCastExpr:
    case CXCursor_BuiltinBitCastExpr:
    case CXCursor_CompoundLiteralExpr: return lower_conversion(lowering, node, node->last);
    default: return lower_parts(lowering, node);
  }
}

Operand lower_expression(Lowering* lowering, const Node* node) {
  long long number = 0;
  switch (node->kind) {
    case CXCursor_DeclRefExpr: return lower_name(lowering, node);
    case CXCursor_MemberRefExpr: return lower_member(lowering, node);
    case CXCursor_CXXThisExpr: return as_value(this_pointer(lowering));
    case CXCursor_CallExpr: return lower_call(lowering, node, 0);
    case CXCursor_UnexposedExpr: return lower_unexposed(lowering, node);
    case CXCursor_InitListExpr: return lower_list(lowering, node);
    case CXCursor_FloatingLiteral: return lower_floating_literal(lowering, node);
    case CXCursor_CXXNullPtrLiteralExpr:
    case CXCursor_GNUNullExpr: return as_value(emit_constant(lowering, 0));
    // Its body is a function of its own, and reads what it captures in place.
    case CXCursor_LambdaExpr: return as_value(emit_unknown(lowering));
    case CXCursor_UnaryExpr:
      return as_value(evaluate_integer(node->cursor, &number) ? emit_constant(lowering, number)
                                                              : emit_unknown(lowering));
    default: return node->first ? lower_compound(lowering, node) : lower_parts(lowering, node);
  }
}

void initialise(Lowering* lowering, ValueId address, CXType type, const Node* initialiser) {
  const Node* inner = without_wrapping(initialiser);
  if (!is_reference(type) && inner->kind == CXCursor_CallExpr &&
      clang_getCursorReferenced(inner->cursor).kind == CXCursor_Constructor) {
    lower_call(lowering, inner, address);
    return;
  }
  Operand given = lower_expression(lowering, initialiser);
  emit_store(lowering, address,
             is_reference(type) ? operand_address(lowering, given) : read_operand(lowering, given));
}
