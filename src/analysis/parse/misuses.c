// Uses of atomics that happen to work on NVIDIA GPUs: relaxed publication, casts that do not fit,
// and one location at two scopes.
#include "analysis/parse/atomic_types.h"
#include "analysis/parse/hazards.h"
#include "analysis/parse/type_nodes.h"

static bool is_shared_variable(CXCursor variable) {
  Cursors attributes = children_of(variable);
  EACH(attribute, attributes) {
    if (attribute->kind == CXCursor_CUDASharedAttr) return true;
  }
  return false;
}

// For `atomic_ref ref(*flag); ref.store(...)` this is `*flag`.
static const Node* location_of(const Operation* operation) {
  const Node* object = operation->object ? without_wrapping(operation->object) : NULL;
  if (!object || !ends_with(operation->name, "atomic_ref")) return object;
  CXCursor variable = clang_getCursorReferenced(object->cursor);
  if (object->kind == CXCursor_DeclRefExpr && variable.kind == CXCursor_VarDecl)
    object = build_tree(variable)->last;
  while (object && object->last &&
         !clang_Cursor_isNull(atomic_class_of(clang_getCursorType(object->cursor))))
    object = object->last;
  return object;
}

static bool stores_to_shared_memory(const Node* node) {
  enum CXBinaryOperatorKind kind = clang_getCursorBinaryOperatorKind(node->cursor);
  if (kind < CXBinaryOperator_Assign || kind > CXBinaryOperator_OrAssign) return false;
  CXCursor root = root_declaration(node->first);
  if (!clang_isDeclaration(root.kind)) return false;
  const Node* target = without_wrapping(node->first);
  bool through_pointer =
      is_indirect(clang_getCursorType(root)) && target->kind != CXCursor_DeclRefExpr;
  bool through_arrow = target->kind == CXCursor_MemberRefExpr && target->first &&
                       is_indirect(clang_getCursorType(target->first->cursor));
  return through_pointer || through_arrow ||
         (root.kind == CXCursor_VarDecl && attributes_of(root).device && !is_shared_variable(root));
}

// `pending` names what was stored with no fence since, or is NULL.
static void follow_statement(const Context* context, const Node* node, const char** pending) {
  EACH_CHILD(child, node) follow_statement(context, child, pending);
  if (stores_to_shared_memory(node)) *pending = name_of(root_declaration(node->first));
  if (node->kind == CXCursor_AsmStmt) *pending = NULL;
  if (node->kind != CXCursor_CallExpr) return;
  Operation operation;
  if (!read_operation(context, node, &operation)) {
    // Any function of the user's may hold a fence. A block's barrier orders only within the block.
    CXCursor callee = clang_getCursorReferenced(node->cursor);
    if (cursor_place(context->unit, callee).file || strstr(name_of(callee), "sync"))
      *pending = NULL;
    return;
  }
  if (operation.order != ORDER_RELAXED && operation.order != ORDER_CONSUME &&
      operation.order != ORDER_ACQUIRE)
    *pending = NULL;
  bool is_statement = node->parent && (clang_isStatement(node->parent->kind) ||
                                       clang_isStatement(node->parent->parent->kind));
  if (!*pending || (operation.operation != OP_STORE && operation.operation != OP_EXCHANGE) ||
      !is_statement)
    return;
  const char* flag = name_of(root_declaration(location_of(&operation)));
  if (!equal(flag, *pending))
    record_hazard(context, node, "publish", format("%s %s", flag, *pending));
}

void examine_block(const Context* context, const Node* block) {
  if (block->parent && is_function(block->parent->kind))
    follow_statement(context, block, &(const char*){NULL});
}

void examine_cast(const Context* context, const Node* cast) {
  CXType target = clang_getCursorType(cast->cursor);
  Operation atomic;
  if (!cast->last || !is_indirect(target) || !read_declaration(cast->cursor, &atomic) ||
      ends_with(atomic.name, "_ref"))
    return;
  CXType source = innermost_type(clang_getCursorType(cast->last->cursor));
  long long size = size_of(source);
  long long value_size = size_of(atomic.type);
  // Bytes that are cast to a wider type are raw storage.
  if (!size || !value_size || (size == 1 && value_size > 1) ||
      !clang_Cursor_isNull(atomic_class_of(source)))
    return;
  long long alignment = clang_Type_getAlignOf(source);
  long long atomic_size = value_size > atomic.alignment ? value_size : atomic.alignment;
  if (atomic_size <= size && atomic.alignment <= alignment) return;
  record_hazard(
      context, cast, "cast",
      format(
          "'%s' (size %lld, alignment %lld) is cast to an atomic of size %lld and alignment %lld",
          take_string(clang_getTypeSpelling(source)), size, alignment, atomic_size,
          atomic.alignment));
}

static bool decides_branch(const Node* node) {
  for (; node->parent && clang_isExpression(node->kind); node = node->parent) {
    enum CXCursorKind kind = node->parent->kind;
    if (kind == CXCursor_IfStmt || kind == CXCursor_WhileStmt) return node == node->parent->first;
    if (kind == CXCursor_DoStmt) return node == node->parent->last;
  }
  return false;
}

// One location is one variable or member with one subscript. Only a global is taken for the same in
// two functions, since a member may belong to another object there.
void examine_location(const Context* context, const Node* call, const Operation* operation) {
  const Node* location = location_of(operation);
  CXCursor root = root_declaration(location);
  if (!location || !clang_isDeclaration(root.kind)) return;
  const char* name = name_of(root);
  if (decides_branch(call) &&
      (operation->operation == OP_LOAD || operation->operation == OP_COMPARE_EXCHANGE ||
       operation->operation == OP_FETCH_ADD || operation->operation == OP_FETCH_OR)) {
    record_hazard(context, call, "tested", name);
  }
  const char* text = squeezed_text(context, location);
  const char* rest = strstr(text, name);
  if (!rest || is_shared_variable(root)) return;
  rest += strlen(name);
  NodeId function = root.kind == CXCursor_FieldDecl ? node_named(usr_of(context->owner)) : 0;
  if (word_in(rest, "[0] +0")) rest = "";
  record_hazard(context, call, format("scope %s", thread_scope_name(operation->scope)),
                format("%zu %zu%s %s", (size_t)function,
                       (size_t)declaration_node(context->unit, root), rest, name));
}
