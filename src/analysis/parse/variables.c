#include "analysis/parse/variables.h"

#include <ctype.h>

static const void* variable_named(const Node* node) {
  if (node->kind != CXCursor_DeclRefExpr && node->kind != CXCursor_MemberRefExpr) return NULL;
  CXCursor target = clang_getCursorReferenced(node->cursor);
  bool is_variable = target.kind == CXCursor_VarDecl || target.kind == CXCursor_ParmDecl ||
                     target.kind == CXCursor_FieldDecl;
  return is_variable ? target.data[0] : NULL;
}

bool has_variable(const Variables* variables, const void* variable) {
  EACH(known, *variables) {
    if (*known == variable) return true;
  }
  return false;
}

bool add_variables_read(Variables* variables, const Node* node) {
  const void* variable = variable_named(node);
  bool added = variable && !has_variable(variables, variable);
  if (added) PUSH(*variables, variable);
  EACH_CHILD(child, node) added |= add_variables_read(variables, child);
  return added;
}

static void add_write(Writes* writes, const Node* target, Write write) {
  write.variable = target ? variable_named(without_wrapping(target)) : NULL;
  if (write.variable) PUSH(*writes, write);
}

static void add_call_writes(const Context* context, const Node* call, Writes* writes) {
  CXCursor callee = clang_getCursorReferenced(call->cursor);
  const char* name = name_of(callee);
  Operation operation;
  if (read_operation(context, call, &operation)) {
    // compare_exchange stores what it found in its first argument.
    if (operation.family != FAMILY_LEGACY && operation.operation == OP_COMPARE_EXCHANGE) {
      const Node* expected = argument_node(call, callee.kind == CXCursor_FunctionDecl);
      if (expected && expected->kind == CXCursor_UnaryOperator) expected = expected->first;
      add_write(writes, expected, (Write){.statement = call});
    }
  } else if (word_in(name, "operator= operator++ operator-- operator+= operator-=")) {
    bool assigns = equal(name, "operator=");
    add_write(writes, argument_node(call, 0),
              (Write){.statement = call,
                      .value = assigns ? argument_node(call, 1) : NULL,
                      .steps = !assigns});
  }
}

static void collect_writes(const Context* context, const Node* node, Writes* writes) {
  enum CXUnaryOperatorKind unary = clang_getCursorUnaryOperatorKind(node->cursor);
  if (node->kind == CXCursor_VarDecl && node->last && clang_isExpression(node->last->kind)) {
    PUSH(*writes, (Write){node->cursor.data[0], node, node->last, false});
  } else if (node->kind == CXCursor_BinaryOperator &&
             clang_getCursorBinaryOperatorKind(node->cursor) == CXBinaryOperator_Assign) {
    add_write(writes, node->first, (Write){.statement = node, .value = node->last});
  } else if (node->kind == CXCursor_CompoundAssignOperator) {
    enum CXBinaryOperatorKind kind = clang_getCursorBinaryOperatorKind(node->cursor);
    bool is_logical = kind == CXBinaryOperator_OrAssign || kind == CXBinaryOperator_AndAssign;
    add_write(writes, node->first, (Write){.statement = node, .steps = !is_logical});
  } else if (unary >= CXUnaryOperator_PostInc && unary <= CXUnaryOperator_PreDec) {
    add_write(writes, node->first, (Write){.statement = node, .steps = true});
  } else if (node->kind == CXCursor_CallExpr) {
    add_call_writes(context, node, writes);
  }
  EACH_CHILD(child, node) collect_writes(context, child, writes);
}

Writes writes_in(const Context* context, const Node* node) {
  Writes writes = {0};
  collect_writes(context, node, &writes);
  return writes;
}

static bool is_invariant_within(const Context* context, const Node* node, const Writes* writes,
                                int depth) {
  enum { DEEPEST = 4 };
  Operation operation;
  if (read_operation(context, node, &operation)) return false;
  // What a pointer leads to may be changed by another thread.
  bool reads_memory = node->kind == CXCursor_ArraySubscriptExpr ||
                      clang_getCursorUnaryOperatorKind(node->cursor) == CXUnaryOperator_Deref;
  if (depth && reads_memory && node->parent && node->parent->kind == CXCursor_UnexposedExpr)
    return false;
  if (depth && node->kind == CXCursor_CallExpr &&
      clang_getCursorReferenced(node->cursor).kind != CXCursor_Constructor)
    return false;
  const void* variable = variable_named(node);
  EACH(write, *writes) {
    if (write->variable != variable) continue;
    if (!write->value || depth == DEEPEST ||
        !is_invariant_within(context, write->value, writes, depth + 1))
      return false;
  }
  EACH_CHILD(child, node) {
    if (!is_invariant_within(context, child, writes, depth)) return false;
  }
  return true;
}

bool is_invariant(const Context* context, const Node* expression, const Writes* writes) {
  return !expression || is_invariant_within(context, expression, writes, 0);
}

CXCursor root_declaration(const Node* address) {
  if (!address) return clang_getNullCursor();
  if (variable_named(address)) return clang_getCursorReferenced(address->cursor);
  EACH_CHILD(child, address) {
    CXCursor root = root_declaration(child);
    if (!clang_Cursor_isNull(root)) return root;
  }
  return clang_getNullCursor();
}

const char* squeezed_text(const Context* context, const Node* node) {
  CXSourceRange extent = clang_getCursorExtent(node->cursor);
  Place start = place_of(context->unit, clang_getRangeStart(extent));
  Place end = place_of(context->unit, clang_getRangeEnd(extent));
  Buffer text = {0};
  for (size_t i = start.offset; start.file && start.file == end.file && i < end.offset; i++) {
    if (!isspace((unsigned char)start.file->text.data[i]))
      append_char(&text, start.file->text.data[i]);
  }
  return buffer_text(&text);
}
