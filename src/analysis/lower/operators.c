#include "analysis/lower/lower.h"

static CXType type_of(const Node* node) {
  return clang_getCanonicalType(clang_getCursorType(node->cursor));
}

// Invalid if the type is neither a pointer nor an array.
static CXType element_type(const Node* node) {
  CXType type = type_of(node);
  CXType element = clang_getPointeeType(type);
  return clang_getCanonicalType(element.kind != CXType_Invalid ? element
                                                               : clang_getArrayElementType(type));
}

static bool points(const Node* node) { return element_type(node).kind != CXType_Invalid; }

static bool is_floating(const Node* node) {
  enum CXTypeKind kind = type_of(node).kind;
  return kind == CXType_Float || kind == CXType_Double;
}

static Operand pointee(const Node* pointer, ValueId address) {
  CXType type = element_type(pointer);
  if (type.kind == CXType_Invalid) return as_object(address);
  return (Operand){.address = address,
                   .is_volatile = clang_isVolatileQualifiedType(type),
                   .is_array = clang_getArrayElementType(type).kind != CXType_Invalid};
}

static ValueId advanced(Lowering* lowering, const Node* pointer, ValueId address, ValueId count,
                        int64_t direction) {
  long long size = size_of(element_type(pointer));
  ValueId stride = emit_constant(lowering, (size ? size : 1) * direction);
  return emit_arithmetic(lowering, A_INDEX, address,
                         emit_arithmetic(lowering, A_MULTIPLY, count, stride));
}

Operand lower_subscript(Lowering* lowering, const Node* node, const Node* base, const Node* index) {
  ValueId address = lower_value(lowering, base);
  Operand element =
      pointee(base, advanced(lowering, base, address, lower_value(lowering, index), 1));
  element.is_volatile |= clang_isVolatileQualifiedType(type_of(node));
  return element;
}

static Operand lower_step(Lowering* lowering, const Node* node, enum CXUnaryOperatorKind kind,
                          const Node* operand) {
  int direction = kind == CXUnaryOperator_PostInc || kind == CXUnaryOperator_PreInc ? 1 : -1;
  Operand target = lower_expression(lowering, operand);
  ValueId before = read_operand(lowering, target);
  ValueId after = advanced(lowering, operand, before, emit_constant(lowering, 1), direction);
  if (!points(operand))
    after = emit_arithmetic(lowering, A_ADD, before, emit_constant(lowering, direction));
  write_operand(lowering, target, after, node);
  return as_value(kind <= CXUnaryOperator_PostDec ? before : after);
}

Operand lower_unary(Lowering* lowering, const Node* node, enum CXUnaryOperatorKind kind,
                    const Node* operand) {
  if (kind >= CXUnaryOperator_PostInc && kind <= CXUnaryOperator_PreDec)
    return lower_step(lowering, node, kind, operand);
  Operand inner = lower_expression(lowering, operand);
  if (kind == CXUnaryOperator_AddrOf) return as_value(operand_address(lowering, inner));
  ValueId value = read_operand(lowering, inner);
  switch (kind) {
    case CXUnaryOperator_Deref: return pointee(operand, value);
    case CXUnaryOperator_LNot:
      return as_value(emit_arithmetic(lowering, A_EQUAL, value, emit_constant(lowering, 0)));
    case CXUnaryOperator_Minus:
    case CXUnaryOperator_Not: {
      ValueId from = emit_constant(lowering, kind == CXUnaryOperator_Not ? -1 : 0);
      return as_value(emit_arithmetic(lowering, A_SUBTRACT, from, value));
    }
    default: return as_value(value);
  }
}

// As a value even in a condition, so that an `if` is one branch.
static Operand lower_logical(Lowering* lowering, const Node* node, bool is_and, const Node* left,
                             const Node* right) {
  ValueId result = emit_temporary(lowering, emit_constant(lowering, !is_and));
  ValueId first = emit_arithmetic(lowering, is_and ? A_NOT_EQUAL : A_EQUAL,
                                  lower_value(lowering, left), emit_constant(lowering, 0));
  int64_t end = emit_if(lowering, first, node);
  ValueId second = lower_value(lowering, right);
  emit_store(lowering, result,
             emit_arithmetic(lowering, A_NOT_EQUAL, second, emit_constant(lowering, 0)));
  emit_label(lowering, end, NULL);
  return as_value(emit_load(lowering, result));
}

static Arithmetic arithmetic_of(enum CXBinaryOperatorKind kind) {
  static const Arithmetic table[CXBinaryOperator_Comma + 1] = {
      [CXBinaryOperator_Mul] = A_MULTIPLY,    [CXBinaryOperator_MulAssign] = A_MULTIPLY,
      [CXBinaryOperator_Div] = A_DIVIDE,      [CXBinaryOperator_DivAssign] = A_DIVIDE,
      [CXBinaryOperator_Rem] = A_REMAINDER,   [CXBinaryOperator_RemAssign] = A_REMAINDER,
      [CXBinaryOperator_Add] = A_ADD,         [CXBinaryOperator_AddAssign] = A_ADD,
      [CXBinaryOperator_Sub] = A_SUBTRACT,    [CXBinaryOperator_SubAssign] = A_SUBTRACT,
      [CXBinaryOperator_Shl] = A_SHIFT_LEFT,  [CXBinaryOperator_ShlAssign] = A_SHIFT_LEFT,
      [CXBinaryOperator_Shr] = A_SHIFT_RIGHT, [CXBinaryOperator_ShrAssign] = A_SHIFT_RIGHT,
      [CXBinaryOperator_And] = A_AND,         [CXBinaryOperator_AndAssign] = A_AND,
      [CXBinaryOperator_Or] = A_OR,           [CXBinaryOperator_OrAssign] = A_OR,
      [CXBinaryOperator_Xor] = A_XOR,         [CXBinaryOperator_XorAssign] = A_XOR,
      [CXBinaryOperator_LT] = A_LESS,         [CXBinaryOperator_GT] = A_LESS,
      [CXBinaryOperator_GE] = A_NOT_LESS,     [CXBinaryOperator_LE] = A_NOT_LESS,
      [CXBinaryOperator_EQ] = A_EQUAL,        [CXBinaryOperator_NE] = A_NOT_EQUAL};
  return kind < COUNT(table) ? table[kind] : A_OTHER;
}

static ValueId apply(Lowering* lowering, enum CXBinaryOperatorKind kind, const Node* const* nodes,
                     const ValueId* values) {
  Arithmetic operation = arithmetic_of(kind);
  bool adds = operation == A_ADD || operation == A_SUBTRACT;
  if (adds && points(nodes[0]) != points(nodes[1])) {
    size_t pointer = points(nodes[1]);
    return advanced(lowering, nodes[pointer], values[pointer], values[!pointer],
                    operation == A_ADD ? 1 : -1);
  }
  if (operation < A_EQUAL && (is_floating(nodes[0]) || is_floating(nodes[1]))) {
    return emit(lowering, (Instruction){.opcode = I_ARITHMETIC,
                                        .operands = {values[0], values[1]},
                                        .number = operation});
  }
  bool swaps = kind == CXBinaryOperator_GT || kind == CXBinaryOperator_LE;
  return emit_arithmetic(lowering, operation, values[swaps], values[!swaps]);
}

Operand lower_binary(Lowering* lowering, const Node* node, enum CXBinaryOperatorKind kind,
                     const Node* left, const Node* right) {
  if (kind == CXBinaryOperator_LAnd || kind == CXBinaryOperator_LOr)
    return lower_logical(lowering, node, kind == CXBinaryOperator_LAnd, left, right);
  if (kind == CXBinaryOperator_Comma) {
    lower_expression(lowering, left);
    return lower_expression(lowering, right);
  }
  const Node* nodes[] = {left, right};
  ValueId values[2];
  if (kind < CXBinaryOperator_Assign) {
    values[0] = lower_value(lowering, left);
    values[1] = lower_value(lowering, right);
    return as_value(apply(lowering, kind, nodes, values));
  }
  values[1] = lower_value(lowering, right);
  Operand target = lower_expression(lowering, left);
  if (kind != CXBinaryOperator_Assign) {
    values[0] = read_operand(lowering, target);
    values[1] = apply(lowering, kind, nodes, values);
  }
  write_operand(lowering, target, values[1], node);
  return (Operand){.address = target.address, .value = values[1]};
}
