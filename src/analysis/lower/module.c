// What a declaration adds to its unit's module: its own code, its lambdas and its launches.
#include "analysis/lower/lower.h"
#include "tree/launches.h"

static bool is_changed(const Node* node, const void* variable) {
  if (node->kind == CXCursor_DeclRefExpr &&
      clang_getCursorReferenced(node->cursor).data[0] == variable) {
    const Node* user =
        node->parent->kind == CXCursor_MemberRefExpr ? node->parent->parent : node->parent;
    // A read has a conversion around it.
    if (user->kind != CXCursor_UnexposedExpr) return true;
  }
  EACH_CHILD(child, node) {
    if (is_changed(child, variable)) return true;
  }
  return false;
}

// What a variable of the function was set to, if nothing sets it again.
static const Node* lasting_value(const Node* function, const Node* reference) {
  CXCursor variable = clang_getCursorReferenced(reference->cursor);
  if (reference->kind != CXCursor_DeclRefExpr || variable.kind != CXCursor_VarDecl) return NULL;
  bool is_constant = clang_isConstQualifiedType(clang_getCursorType(variable));
  if (!is_constant && (clang_Cursor_hasVarDeclGlobalStorage(variable) == 1 ||
                       is_changed(function, variable.data[0])))
    return NULL;
  const Node* value = build_tree(variable)->last;
  return value && clang_isExpression(value->kind) ? value : NULL;
}

enum { LONGEST_TRAIL = 8 };

static unsigned read_size(const Node* function, const Node* node) {
  long long size = 0;
  for (int steps = 0; node && steps < LONGEST_TRAIL; steps++) {
    if (evaluate_integer(node->cursor, &size))
      return size > 0 && size <= INT32_MAX ? (unsigned)size : 0;
    node = lasting_value(function, without_wrapping(node));
  }
  return 0;
}

static Shape read_shape(const Node* function, const Node* node) {
  for (int steps = 0; node && steps < LONGEST_TRAIL; steps++) {
    node = without_wrapping(node);
    int count = clang_Cursor_getNumArguments(node->cursor);
    bool constructs = clang_getCursorReferenced(node->cursor).kind == CXCursor_Constructor;
    if (count == 1 && equal(name_of(node->cursor), "block") &&
        equal(outer_namespace(clang_getCursorReferenced(node->cursor)), "cu2hip"))
      return read_shape(function, node->last);
    if (!constructs && count < 0 && read_size(function, node))
      return (Shape){{read_size(function, node), 1, 1}};
    if (constructs && count == 3) {
      Shape shape = {{1, 1, 1}};
      for (unsigned axis = 0; axis < 3; axis++) {
        const Node* size = argument_node(node, axis);
        if (size && (size->first || size->kind != CXCursor_UnexposedExpr))
          shape.sizes[axis] = read_size(function, size);
      }
      return shape;
    }
    node = constructs || node->kind == CXCursor_CXXFunctionalCastExpr
               ? node->last
               : lasting_value(function, node);
  }
  return (Shape){{0}};
}

static const Node* configuration_of(const Node* call) {
  const Node* second =
      call && call->kind == CXCursor_CallExpr && call->first ? call->first->next : NULL;
  bool configures =
      second && second->kind == CXCursor_CallExpr &&
      word_in(name_of(second->cursor),
              "__cudaPushCallConfiguration cudaConfigureCall __llvmPushCallConfiguration");
  return configures ? second : NULL;
}

// A kernel that is named outside `<<<>>>`, as for cudaLaunchKernel, is launched in some shape.
static void note_launch(const Context* context, const Node* function, const Node* name) {
  const Node* call = name->parent;
  const Node* callee = name;
  for (; call && call->kind == CXCursor_UnexposedExpr; call = call->parent) callee = call;
  const Node* configuration = call && call->first == callee ? configuration_of(call) : NULL;
  CXCursor kernel = clang_getCursorReferenced(name->cursor);
  KernelLaunch launch = {.name = name_of(kernel)};
  if (kernel.kind == CXCursor_FunctionDecl && attributes_of(kernel).kernel) {
    launch.kernel = function_id(context->unit, kernel);
  } else if (!configuration || kernel.kind != CXCursor_OverloadedDeclRef) {
    return;
  }
  Place place = spelled_place(context->unit, clang_getCursorLocation(name->cursor));
  if (!place.file) place = cursor_place(context->unit, name->cursor);
  if (place.file) launch.place = (CodePlace){place.file->index, place.offset};
  TokenRange size =
      place.file && configuration
          ? launched_block_size(place.file, token_starting_at(place.file, place.offset))
          : (TokenRange){0};
  if (size.end)
    launch.size = (Span){(uint32_t)token_offset(place.file, size.first),
                         (uint32_t)token_end(place.file, size.end - 1)};
  if (configuration) launch.shape = read_shape(function, argument_node(configuration, 1));
  PUSH(context->unit->module.launches, launch);
}

static void find_in(const Context* outer, const Node* function, const Node* node) {
  Context context = context_inside(outer, node);
  if (node->kind == CXCursor_LambdaExpr && context.on_device &&
      (context.in_pattern || !outer->on_device))
    lower_function(&context, node);
  if (node->kind == CXCursor_DeclRefExpr) note_launch(&context, function, node);
  EACH_CHILD(child, node) find_in(&context, function, child);
}

void add_to_module(const Context* context, const Node* root) {
  if (context->unit->request->mode != PARSE_DEVICE) return;
  if (context->on_device && is_function(root->kind)) lower_function(context, root);
  if (!context->in_pattern || !has_instantiation(context)) find_in(context, root, root);
}
