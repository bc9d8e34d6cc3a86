#include "analysis/parse/pointer_nodes.h"

#include "analysis/memory_kinds.h"
#include "analysis/parse/type_nodes.h"

bool can_hold_address(CXType type) {
  type = clang_getCanonicalType(type);
  return is_indirect(type) || type.kind == CXType_Record || type.kind == CXType_ULong ||
         type.kind == CXType_ULongLong || clang_getArrayElementType(type).kind != CXType_Invalid;
}

bool points_to_pointer(CXType type) {
  type = clang_getCanonicalType(type);
  CXType inner = is_indirect(type) ? clang_getPointeeType(type) : clang_getArrayElementType(type);
  return clang_getCanonicalType(inner).kind == CXType_Pointer;
}

void flows_to(Unit* unit, NodeId from, NodeId to) {
  // Registering an address must not turn all device memory into host memory.
  if (to != memory_source(MEMORY_DEVICE)) record_pair(unit, "flows", from, to);
}

NodeId slot_behind(NodeId slot) {
  return slot ? node_named(format("behind %zu", (size_t)slot)) : 0;
}

NodeId this_node(CXCursor method) { return node_named(format("this %s", usr_of(method))); }

static NodeId either(Unit* unit, NodeId left, NodeId right) {
  if (!left || !right || left == right) return left ? left : right;
  NodeId both = node_named(format("either %zu %zu", (size_t)left, (size_t)right));
  flows_to(unit, left, both);
  flows_to(unit, right, both);
  return both;
}

static CXType type_of(const Node* node) {
  return clang_getCanonicalType(clang_getCursorType(node->cursor));
}

static bool is_array(CXType type) {
  return clang_getArrayElementType(clang_getCanonicalType(type)).kind != CXType_Invalid;
}

static bool is_reference(CXType type) {
  return is_indirect(type) && clang_getCanonicalType(type).kind != CXType_Pointer;
}

static const Node* first_expression(const Node* node) {
  const Node* child = node->first;
  while (child && !clang_isExpression(child->kind)) child = child->next;
  return child;
}

bool is_cast(const Node* node) {
  return node->kind == CXCursor_UnexposedExpr || node->kind == CXCursor_ParenExpr ||
         node->kind == CXCursor_CStyleCastExpr || node->kind == CXCursor_CXXStaticCastExpr ||
         node->kind == CXCursor_CXXReinterpretCastExpr || node->kind == CXCursor_CXXConstCastExpr ||
         node->kind == CXCursor_CXXFunctionalCastExpr;
}

static const Node* without_casts(const Node* node) {
  while (is_cast(node) && node->last && clang_isExpression(node->last->kind)) node = node->last;
  return node;
}

static bool is_unary(const Node* node, enum CXUnaryOperatorKind kind) {
  return node->kind == CXCursor_UnaryOperator && node->first &&
         clang_getCursorUnaryOperatorKind(node->cursor) == kind;
}

static bool is_managed(CXCursor variable) {
  Cursors attributes = children_of(variable);
  EACH(attribute, attributes) {
    if (attribute->kind == CXCursor_AnnotateAttr && equal(name_of(*attribute), "managed"))
      return true;
  }
  return false;
}

// A host variable is a place of its own, which cudaHostRegister may mark.
static NodeId variable_place(const Context* context, CXCursor variable) {
  if (is_reference(clang_getCursorType(variable))) return declaration_node(context->unit, variable);
  if (is_managed(variable)) return memory_source(MEMORY_HOST);
  if (attributes_of(variable).device || context->on_device) return memory_source(MEMORY_DEVICE);
  return node_named(format("place %zu", (size_t)declaration_node(context->unit, variable)));
}

static MemoryKind held_in(CXType type) {
  return type.kind == CXType_Record ? held_by(take_string(clang_getTypeSpelling(plain_type(type))))
                                    : MEMORY_UNKNOWN;
}

NodeId declared_memory(const Context* context, CXCursor declaration) {
  CXType type = clang_getCanonicalType(clang_getCursorType(declaration));
  bool is_variable = declaration.kind == CXCursor_VarDecl;
  if (is_variable && is_managed(declaration)) return memory_source(MEMORY_HOST);
  if (held_in(type)) return memory_source(held_in(type));
  bool is_handle = type.kind == CXType_Record &&
                   !cursor_place(context->unit, clang_getTypeDeclaration(type)).file;
  if (is_indirect(type) || is_handle || (is_array(type) && declaration.kind == CXCursor_ParmDecl))
    return declaration_node(context->unit, declaration);
  return is_variable && attributes_of(declaration).device ? memory_source(MEMORY_DEVICE) : 0;
}

static NodeId holder_place(const Context* context, const Node* object) {
  if (!object) return this_node(context->owner);
  return type_of(object).kind == CXType_Pointer ? pointer_value(context, object)
                                                : object_place(context, object);
}

NodeId receiver_place(const Context* context, const Node* call) {
  return holder_place(context, called_object(call));
}

NodeId bound_value(const Context* context, CXType type, const Node* expression) {
  CXType referent = clang_getCanonicalType(clang_getPointeeType(clang_getCanonicalType(type)));
  // A reference to a pointer, or to a library's handle, is used for where that points.
  bool is_handle = referent.kind == CXType_Pointer ||
                   (referent.kind == CXType_Record &&
                    !cursor_place(context->unit, clang_getTypeDeclaration(referent)).file &&
                    !strstr(name_of(clang_getTypeDeclaration(referent)), "atomic"));
  bool is_ref_class = referent.kind == CXType_Record &&
                      equal(name_of(clang_getTypeDeclaration(referent)), "atomic_ref");
  if (is_reference(type) && !is_handle && !is_ref_class) return object_place(context, expression);
  return pointer_value(context, expression);
}

// A library function is taken to return what it was given: data(), get(), raw_pointer_cast().
static NodeId call_value(const Context* context, const Node* call) {
  Unit* unit = context->unit;
  CXCursor callee = clang_getCursorReferenced(call->cursor);
  if (!is_function(callee.kind)) return 0;
  if (cursor_place(unit, callee).file)
    return callee.kind == CXCursor_Constructor ? 0 : declaration_node(unit, callee);
  if (context->on_device && equal(name_of(callee), "malloc")) return memory_source(MEMORY_DEVICE);
  const Node* object = called_object(call);
  if (object) return pointer_value(context, object);
  const Node* argument = argument_node(call, 0);
  return argument ? bound_value(context, clang_getCursorType(clang_Cursor_getArgument(callee, 0)),
                                argument)
                  : 0;
}

NodeId pointer_slot(const Context* context, const Node* expression) {
  const Node* node = without_casts(expression);
  if (node->kind == CXCursor_DeclRefExpr || node->kind == CXCursor_MemberRefExpr) {
    CXCursor target = clang_getCursorReferenced(node->cursor);
    return clang_isDeclaration(target.kind) && !is_function(target.kind)
               ? declaration_node(context->unit, target)
               : 0;
  }
  if (node->kind == CXCursor_ArraySubscriptExpr || is_unary(node, CXUnaryOperator_Deref))
    return pointed_slot(context, node->first);
  return node->kind == CXCursor_CallExpr ? call_value(context, node) : 0;
}

NodeId pointed_slot(const Context* context, const Node* expression) {
  const Node* node = without_casts(expression);
  if (is_unary(node, CXUnaryOperator_AddrOf)) return pointer_slot(context, node->first);
  if (node->kind == CXCursor_InitListExpr) return pointer_value(context, node);
  if (node->kind == CXCursor_BinaryOperator && node->first)
    return pointed_slot(context, node->first);
  return slot_behind(pointer_slot(context, node));
}

NodeId pointer_value(const Context* context, const Node* expression) {
  const Node* node = without_casts(expression);
  CXType type = type_of(node);
  MemoryKind held = held_in(type);
  if (held) return memory_source(held);
  // libclang gives a parameter that is declared as an array that type, although it is a pointer.
  if (is_array(type) && node->kind != CXCursor_InitListExpr &&
      clang_getCursorReferenced(node->cursor).kind != CXCursor_ParmDecl)
    return object_place(context, node);
  if (node->kind == CXCursor_CXXThisExpr) return this_node(context->owner);
  if (is_unary(node, CXUnaryOperator_AddrOf)) return object_place(context, node->first);
  bool computes = node->kind == CXCursor_BinaryOperator ||
                  node->kind == CXCursor_ConditionalOperator ||
                  node->kind == CXCursor_InitListExpr || node->kind == CXCursor_CXXNewExpr ||
                  (node->kind == CXCursor_UnaryOperator && !is_unary(node, CXUnaryOperator_Deref));
  if (!computes) return pointer_slot(context, node);
  NodeId found = 0;
  EACH_CHILD(child, node) {
    // An address may pass through an integer, as when it is rounded down to a word.
    bool carries = type_of(child).kind == CXType_Pointer || is_array(type_of(child)) ||
                   type.kind != CXType_Pointer;
    bool is_condition = node->kind == CXCursor_ConditionalOperator && child == node->first;
    if (clang_isExpression(child->kind) && carries && !is_condition)
      found = either(context->unit, found, pointer_value(context, child));
  }
  return found;
}

NodeId object_place(const Context* context, const Node* expression) {
  const Node* node = without_casts(expression);
  CXCursor target = clang_getCursorReferenced(node->cursor);
  if (node->kind == CXCursor_DeclRefExpr ||
      (node->kind == CXCursor_MemberRefExpr && target.kind == CXCursor_VarDecl)) {
    return target.kind == CXCursor_VarDecl || target.kind == CXCursor_ParmDecl
               ? variable_place(context, target)
               : 0;
  }
  if (node->kind == CXCursor_MemberRefExpr) {
    if (is_reference(clang_getCursorType(target))) return declaration_node(context->unit, target);
    return holder_place(context, first_expression(node));
  }
  if (node->kind == CXCursor_ArraySubscriptExpr || is_unary(node, CXUnaryOperator_Deref))
    return pointer_value(context, node->first);
  if (node->kind == CXCursor_ConditionalOperator && node->first && node->first->next) {
    return either(context->unit, object_place(context, node->first->next),
                  object_place(context, node->last));
  }
  return node->kind == CXCursor_CallExpr ? call_value(context, node) : 0;
}

NodeId operation_memory(const Context* context, const Node* call, const Operation* operation) {
  if (ends_with(operation->name, "atomic_ref") && operation->object)
    return pointer_value(context, operation->object);
  return call->kind == CXCursor_CallExpr ? holder_place(context, operation->object) : 0;
}
