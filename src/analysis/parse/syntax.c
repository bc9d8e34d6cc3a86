#include "analysis/parse/syntax.h"

static enum CXChildVisitResult add_child(CXCursor cursor, CXCursor parent_cursor,
                                         CXClientData data) {
  (void)parent_cursor;
  Node* parent = data;
  Node* child = build_tree(cursor);
  child->parent = parent;
  *(parent->last ? &parent->last->next : &parent->first) = child;
  parent->last = child;
  return CXChildVisit_Continue;
}

Node* build_tree(CXCursor cursor) {
  Node* node = NEW(Node);
  node->cursor = cursor;
  node->kind = clang_getCursorKind(cursor);
  clang_visitChildren(cursor, add_child, node);
  return node;
}

static enum CXChildVisitResult collect_child(CXCursor cursor, CXCursor parent, CXClientData data) {
  (void)parent;
  PUSH(*(Cursors*)data, cursor);
  return CXChildVisit_Continue;
}

Cursors children_of(CXCursor cursor) {
  Cursors children = {0};
  clang_visitChildren(cursor, collect_child, &children);
  return children;
}

static enum CXVisitorResult collect_field(CXCursor cursor, CXClientData data) {
  PUSH(*(Cursors*)data, cursor);
  return CXVisit_Continue;
}

Cursors fields_of(CXType type) {
  Cursors fields = {0};
  type = clang_getCanonicalType(type);
  if (type.kind == CXType_Record) clang_Type_visitFields(type, collect_field, &fields);
  return fields;
}

const Node* argument_node(const Node* call, unsigned index) {
  CXCursor argument = clang_Cursor_getArgument(call->cursor, index);
  EACH_CHILD(child, call) {
    // Two cursors for one expression differ in the parent that they remember.
    if (clang_isExpression(child->kind) && child->cursor.data[1] == argument.data[1]) return child;
  }
  return NULL;
}

const Node* called_object(const Node* call) {
  CXCursor callee = clang_getCursorReferenced(call->cursor);
  enum CXCursorKind kind = clang_getCursorKind(callee);
  if (kind != CXCursor_CXXMethod && kind != CXCursor_ConversionFunction &&
      kind != CXCursor_Destructor)
    return NULL;
  // An operator has its object as the first argument.
  if (clang_Cursor_getNumArguments(call->cursor) > clang_Cursor_getNumArguments(callee))
    return argument_node(call, 0);
  const Node* member = call->first ? without_wrapping(call->first) : NULL;
  if (!member || member->kind != CXCursor_MemberRefExpr) return NULL;
  EACH_CHILD(child, member) {
    if (clang_isExpression(child->kind)) return child;
  }
  return NULL;
}

const Node* without_wrapping(const Node* node) {
  while ((node->kind == CXCursor_UnexposedExpr || node->kind == CXCursor_ParenExpr) &&
         node->first && !node->first->next) {
    node = node->first;
  }
  return node;
}

const char* take_string(CXString string) {
  const char* text = clang_getCString(string);
  const char* copy = copy_slice(slice_of(text ? text : ""));
  clang_disposeString(string);
  return copy;
}

const char* name_of(CXCursor cursor) { return take_string(clang_getCursorSpelling(cursor)); }

const char* usr_of(CXCursor cursor) { return take_string(clang_getCursorUSR(cursor)); }

const char* outer_namespace(CXCursor cursor) {
  CXCursor outermost = clang_getNullCursor();
  for (; clang_isDeclaration(cursor.kind); cursor = clang_getCursorSemanticParent(cursor)) {
    if (cursor.kind == CXCursor_Namespace) outermost = cursor;
  }
  return clang_Cursor_isNull(outermost) ? "" : name_of(outermost);
}

CXType plain_type(CXType type) {
  // libclang crashes on an invalid type here.
  return type.kind == CXType_Invalid ? type
                                     : clang_getUnqualifiedType(clang_getCanonicalType(type));
}

bool is_indirect(CXType type) {
  enum CXTypeKind kind = clang_getCanonicalType(type).kind;
  return kind == CXType_Pointer || kind == CXType_LValueReference ||
         kind == CXType_RValueReference || kind == CXType_MemberPointer;
}

CXType innermost_type(CXType type) {
  for (;;) {
    type = clang_getCanonicalType(type);
    CXType inner = is_indirect(type) ? clang_getPointeeType(type) : clang_getArrayElementType(type);
    if (inner.kind == CXType_Invalid) return plain_type(type);
    type = inner;
  }
}

bool is_dependent(CXType type) {
  enum CXTypeKind kind = clang_getCanonicalType(type).kind;
  return kind == CXType_Dependent || kind == CXType_Unexposed || kind == CXType_Auto;
}

long long size_of(CXType type) {
  // libclang crashes when asked for the size of a placeholder type.
  if (type.kind == CXType_Invalid || type.kind == CXType_Overload || is_dependent(type)) return 0;
  long long size = clang_Type_getSizeOf(type);
  return size > 0 ? size : 0;
}

bool evaluate_integer(CXCursor expression, long long* value) {
  CXEvalResult result = clang_Cursor_Evaluate(expression);
  if (!result) return false;
  bool is_integer = clang_EvalResult_getKind(result) == CXEval_Int;
  if (is_integer) *value = clang_EvalResult_getAsLongLong(result);
  clang_EvalResult_dispose(result);
  return is_integer;
}

bool is_loop(const Node* node) {
  return node->kind == CXCursor_WhileStmt || node->kind == CXCursor_DoStmt ||
         node->kind == CXCursor_ForStmt;
}

bool is_function(enum CXCursorKind kind) {
  return kind == CXCursor_FunctionDecl || kind == CXCursor_CXXMethod ||
         kind == CXCursor_Constructor || kind == CXCursor_Destructor ||
         kind == CXCursor_ConversionFunction || kind == CXCursor_FunctionTemplate;
}

bool is_class(enum CXCursorKind kind) {
  return kind == CXCursor_StructDecl || kind == CXCursor_ClassDecl || kind == CXCursor_UnionDecl ||
         kind == CXCursor_ClassTemplate || kind == CXCursor_ClassTemplatePartialSpecialization;
}

bool is_alias(enum CXCursorKind kind) {
  return kind == CXCursor_TypedefDecl || kind == CXCursor_TypeAliasDecl ||
         kind == CXCursor_TypeAliasTemplateDecl;
}

bool is_instantiation(CXCursor cursor) {
  for (; clang_isDeclaration(cursor.kind); cursor = clang_getCursorSemanticParent(cursor)) {
    if (!clang_Cursor_isNull(clang_getSpecializedCursorTemplate(cursor))) return true;
  }
  return false;
}

bool is_pattern(CXCursor cursor) {
  for (; clang_isDeclaration(cursor.kind); cursor = clang_getCursorSemanticParent(cursor)) {
    if (cursor.kind == CXCursor_FunctionTemplate || cursor.kind == CXCursor_ClassTemplate ||
        cursor.kind == CXCursor_ClassTemplatePartialSpecialization) {
      return true;
    }
  }
  return false;
}

static enum CXChildVisitResult note_attribute(CXCursor cursor, CXCursor parent, CXClientData data) {
  (void)parent;
  Attributes* attributes = data;
  attributes->host |= cursor.kind == CXCursor_CUDAHostAttr;
  attributes->kernel |= cursor.kind == CXCursor_CUDAGlobalAttr;
  attributes->device |=
      cursor.kind == CXCursor_CUDADeviceAttr || cursor.kind == CXCursor_CUDAGlobalAttr ||
      cursor.kind == CXCursor_CUDASharedAttr || cursor.kind == CXCursor_CUDAConstantAttr;
  return CXChildVisit_Continue;
}

Attributes attributes_of(CXCursor cursor) {
  Attributes attributes = {0};
  clang_visitChildren(cursor, note_attribute, &attributes);
  return attributes;
}

bool is_callee(const Node* node) {
  const Node* parent = node->parent;
  while (parent && parent->kind == CXCursor_UnexposedExpr) parent = parent->parent;
  return parent && parent->kind == CXCursor_CallExpr &&
         clang_getCursorReferenced(parent->cursor).data[0] ==
             clang_getCursorReferenced(node->cursor).data[0];
}
