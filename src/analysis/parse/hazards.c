#include "analysis/parse/hazards.h"

#include "analysis/parse/pointer_nodes.h"

// threadIdx.x, or a block's or grid's rank, as it is or through a variable.
static bool is_thread_number(const Context* context, const Node* node) {
  const char* text = squeezed_text(context, node);
  if (strpbrk(text, "%&/>")) return false;
  if (strstr(text, "threadIdx.x")) return true;
  if (ends_with(text, "thread_rank()")) {
    const Node* group = called_object(without_wrapping(node));
    const char* type = group ? take_string(clang_getTypeSpelling(innermost_type(
                                   clang_getCursorType(without_wrapping(group)->cursor))))
                             : "";
    return ends_with(type, "thread_block") || ends_with(type, "grid_group");
  }
  CXCursor variable = clang_getCursorReferenced(without_wrapping(node)->cursor);
  const Node* declaration = variable.kind == CXCursor_VarDecl ? build_tree(variable) : NULL;
  return declaration && declaration->last && clang_isExpression(declaration->last->kind) &&
         root_declaration(declaration->last).data[0] != variable.data[0] &&
         is_thread_number(context, declaration->last);
}

// The initialiser of a variable, or the one expression that a function returns; else NULL.
static const Node* definition_of(const Node* node) {
  if (node->kind != CXCursor_DeclRefExpr && node->kind != CXCursor_CallExpr) return NULL;
  CXCursor target = clang_getCursorDefinition(clang_getCursorReferenced(node->cursor));
  if (target.kind != CXCursor_VarDecl && !is_function(target.kind)) return NULL;
  const Node* value = build_tree(target)->last;
  if (value && value->kind == CXCursor_CompoundStmt) {
    value = value->first && value->first->kind == CXCursor_ReturnStmt ? value->first->first : NULL;
  }
  // Only a comparison is followed, so this cannot go round in a circle.
  return value && without_wrapping(value)->kind == CXCursor_BinaryOperator &&
                 clang_getCursorBinaryOperatorKind(without_wrapping(value)->cursor) ==
                     CXBinaryOperator_EQ
             ? value
             : NULL;
}

static bool selects_one_thread(const Context* context, const Node* condition,
                               enum CXBinaryOperatorKind comparison) {
  const Node* node = without_wrapping(condition);
  enum CXBinaryOperatorKind kind = clang_getCursorBinaryOperatorKind(node->cursor);
  bool wants_equal = comparison == CXBinaryOperator_EQ;
  if (kind == (wants_equal ? CXBinaryOperator_LAnd : CXBinaryOperator_LOr)) {
    return selects_one_thread(context, node->first, comparison) ||
           selects_one_thread(context, node->last, comparison);
  }
  if (wants_equal && kind == CXBinaryOperator_LT && equal(squeezed_text(context, node->last), "1"))
    return is_thread_number(context, node->first);
  const Node* meaning = wants_equal ? definition_of(node) : NULL;
  if (meaning) return selects_one_thread(context, meaning, comparison);
  if (!wants_equal && kind == CXBinaryOperator_Invalid)
    return node->kind != CXCursor_UnaryOperator && is_thread_number(context, node);
  if (kind == comparison)
    return is_thread_number(context, node->first) != is_thread_number(context, node->last);
  return wants_equal && clang_getCursorUnaryOperatorKind(node->cursor) == CXUnaryOperator_LNot &&
         is_thread_number(context, node->first);
}

// `if (threadIdx.x != 0) return;`
static bool sends_others_away(const Context* context, const Node* statement) {
  const Node* branch =
      statement->kind == CXCursor_IfStmt && statement->first ? statement->first->next : NULL;
  return branch && branch->kind == CXCursor_ReturnStmt &&
         selects_one_thread(context, statement->first, CXBinaryOperator_NE);
}

bool is_single_threaded(const Context* context, const Node* node) {
  for (; node->parent; node = node->parent) {
    const Node* parent = node->parent;
    if (parent->kind == CXCursor_IfStmt && node == parent->first->next &&
        selects_one_thread(context, parent->first, CXBinaryOperator_EQ))
      return true;
    for (const Node* earlier = parent->first; earlier != node; earlier = earlier->next) {
      if (sends_others_away(context, earlier)) return true;
    }
  }
  return false;
}

void record_hazard(const Context* context, const Node* node, const char* kind,
                   const char* subject) {
  Place place = cursor_place(context->unit, node->cursor);
  if (!place.file) return;
  json_t* hazard = place_json(place);
  json_object_update_new(
      hazard, json_pack("{s:s, s:o, s:o}", "kind", kind, "subject", json_text(subject), "function",
                        json_count(this_node(context->owner))));
  record(context->unit, "hazards", hazard);
}

// A function is run by a whole wave unless every way to it passes a test for one thread.
static void note_call(const Context* context, const Node* call) {
  CXCursor callee = clang_getCursorReferenced(call->cursor);
  if (!is_function(callee.kind) || !cursor_place(context->unit, callee).file) return;
  record_node(context->unit, "called", this_node(callee));
  if (!is_single_threaded(context, call))
    record_pair(context->unit, "wave_calls", this_node(context->owner), this_node(callee));
}

static void examine_call(const Context* context, const Node* call) {
  CXCursor callee = clang_getCursorReferenced(call->cursor);
  Operation operation;
  if (read_operation(context, call, &operation)) {
    examine_location(context, call, &operation);
    if (operation.operation == OP_WAIT && !is_single_threaded(context, call))
      record_hazard(context, call, "wait", "wait()");
  } else if (equal(name_of(callee), "acquire") && equal(outer_namespace(callee), "cuda")) {
    if (!is_single_threaded(context, call)) record_hazard(context, call, "lock", "acquire()");
  } else {
    note_call(context, call);
  }
}

void find_hazards(const Context* outer, const Node* node) {
  Context context = context_inside(outer, node);
  if (context.on_device) {
    switch (node->kind) {
      case CXCursor_WhileStmt:
      case CXCursor_DoStmt:
      case CXCursor_ForStmt: examine_loop(&context, node); break;
      case CXCursor_CompoundStmt: examine_block(&context, node); break;
      case CXCursor_IfStmt: examine_branches(&context, node); break;
      case CXCursor_CallExpr: examine_call(&context, node); break;
      default: break;
    }
  }
  if (node->kind == CXCursor_CStyleCastExpr || node->kind == CXCursor_CXXReinterpretCastExpr)
    examine_cast(&context, node);
  EACH_CHILD(child, node) find_hazards(&context, child);
}
