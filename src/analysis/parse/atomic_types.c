#include "analysis/parse/atomic_types.h"

#include "analysis/vocabulary.h"

static bool is_directly_in_std(CXCursor cursor) {
  CXCursor parent = clang_getCursorSemanticParent(cursor);
  while (parent.kind == CXCursor_LinkageSpec) parent = clang_getCursorSemanticParent(parent);
  return parent.kind == CXCursor_Namespace && equal(outer_namespace(parent), "std");
}

bool is_std_atomic_declaration(CXCursor cursor) {
  if (!clang_isDeclaration(cursor.kind)) return false;
  return is_std_atomic_name(slice_of(name_of(cursor))) && is_directly_in_std(cursor);
}

static NodeId atomic_in_class(Unit* unit, CXType type) {
  CXCursor declaration = clang_getTypeDeclaration(type);
  const char* name = name_of(declaration);
  // Members are called on the library's base classes.
  if ((starts_with(name, "__atomic_") || starts_with(name, "atomic")) &&
      is_directly_in_std(declaration)) {
    CXType value = clang_getCanonicalType(clang_Type_getTemplateArgumentAsType(type, 0));
    return node_named(take_string(clang_getTypeSpelling(value)));
  }
  return atomic_in_template_arguments(unit, declaration);
}

static NodeId atomic_in_function_type(Unit* unit, CXType type) {
  NodeId key = atomic_in_type(unit, clang_getResultType(type));
  for (int i = 0; !key && i < clang_getNumArgTypes(type); i++) {
    key = atomic_in_type(unit, clang_getArgType(type, (unsigned)i));
  }
  return key;
}

NodeId atomic_in_type(Unit* unit, CXType type) {
  typedef struct {
    bool known;
    NodeId key;
  } Memo;
  type = innermost_type(type);
  if (type.kind != CXType_Record && type.kind != CXType_FunctionProto) return 0;
  Memo* memo = map_get_or_new(&unit->type_keys, KEY_OF(type.data[0]), sizeof(Memo));
  if (!memo->known) {
    memo->known = true;
    memo->key = type.kind == CXType_Record ? atomic_in_class(unit, type)
                                           : atomic_in_function_type(unit, type);
  }
  return memo->key;
}

// As in `table<std::atomic>`. libclang shows such an argument only in the type's text.
static bool takes_atomic_template(CXCursor cursor) {
  for (int i = 0; i < clang_Cursor_getNumTemplateArguments(cursor); i++) {
    if (clang_Cursor_getTemplateArgumentKind(cursor, (unsigned)i) !=
        CXTemplateArgumentKind_Template)
      continue;
    return strstr(usr_of(cursor), "@N@std@ST>1#T@atomic") != NULL;
  }
  return false;
}

NodeId atomic_in_template_arguments(Unit* unit, CXCursor function) {
  NodeId key = 0;
  for (CXCursor at = function; !key && (is_function(at.kind) || is_class(at.kind));
       at = clang_getCursorSemanticParent(at)) {
    CXType type = clang_getCursorType(at);
    // Only the type's list has packs expanded.
    int count = is_class(at.kind) ? clang_Type_getNumTemplateArguments(clang_getCanonicalType(type))
                                  : clang_Cursor_getNumTemplateArguments(at);
    for (unsigned i = 0; !key && (int)i < count; i++) {
      key = atomic_in_type(unit, is_class(at.kind) ? clang_Type_getTemplateArgumentAsType(
                                                         clang_getCanonicalType(type), i)
                                                   : clang_Cursor_getTemplateArgumentType(at, i));
    }
    if (!key && count > 0 && takes_atomic_template(at)) key = node_named("template");
  }
  return key;
}

bool is_atomic_class(CXCursor declaration) {
  return word_in(name_of(declaration), "atomic atomic_ref atomic_flag") &&
         word_in(outer_namespace(declaration), "std cuda");
}

CXCursor atomic_class_of(CXType type) {
  type = innermost_type(type);
  if (type.kind != CXType_Record) return clang_getNullCursor();
  CXCursor declaration = clang_getTypeDeclaration(type);
  return is_atomic_class(declaration) ? declaration : clang_getNullCursor();
}
