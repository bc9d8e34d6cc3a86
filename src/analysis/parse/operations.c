#include "analysis/parse/operations.h"

#include "analysis/parse/atomic_types.h"
#include "analysis/vocabulary.h"

// Enumerators are looked up by value in their own enum, since toolkits number them differently.
static const char* enumerator_suffix(CXType type, long long value, const char* prefix) {
  Cursors enumerators = children_of(clang_getTypeDeclaration(clang_getCanonicalType(type)));
  EACH(enumerator, enumerators) {
    const char* name = name_of(*enumerator);
    if (enumerator->kind != CXCursor_EnumConstantDecl ||
        clang_getEnumConstantDeclValue(*enumerator) != value)
      continue;
    return starts_with(name, prefix) ? name + strlen(prefix) : name;
  }
  return "runtime";
}

static bool has_enum_type(CXCursor cursor, const char* name) {
  CXType type = clang_getCanonicalType(clang_getCursorType(cursor));
  return type.kind == CXType_Enum && strstr(take_string(clang_getTypeSpelling(type)), name);
}

static const char* enum_argument(CXCursor argument, const char* prefix) {
  long long value = 0;
  if (!evaluate_integer(argument, &value)) return "runtime";
  return enumerator_suffix(clang_getCursorType(argument), value, prefix);
}

static void read_orders(const Node* call, Operation* operation) {
  for (int i = 0; i < clang_Cursor_getNumArguments(call->cursor); i++) {
    CXCursor argument = clang_Cursor_getArgument(call->cursor, (unsigned)i);
    if (has_enum_type(argument, "memory_order")) {
      *(operation->order ? &operation->failure_order : &operation->order) =
          order_named(enum_argument(argument, "memory_order_"));
    } else if (has_enum_type(argument, "thread_scope")) {
      operation->scope = thread_scope_named(enum_argument(argument, "thread_scope_"));
    }
  }
  if (!operation->order) operation->order = ORDER_SEQ_CST;
}

static ThreadScope class_scope(CXCursor atomic) {
  if (clang_Cursor_getNumTemplateArguments(atomic) < 2) return THREADS_SYSTEM;
  Cursors parameters = children_of(clang_getSpecializedCursorTemplate(atomic));
  EACH(parameter, parameters) {
    if (parameter->kind != CXCursor_NonTypeTemplateParameter) continue;
    return thread_scope_named(enumerator_suffix(clang_getCursorType(*parameter),
                                                clang_Cursor_getTemplateArgumentValue(atomic, 1),
                                                "thread_scope_"));
  }
  return THREADS_SYSTEM;
}

static bool read_class(CXCursor atomic, Operation* operation) {
  if (clang_Cursor_isNull(atomic)) return false;
  CXType type = clang_getCanonicalType(clang_getCursorType(atomic));
  operation->family = family_named(outer_namespace(atomic));
  operation->name = name_of(atomic);
  // libcu++ keeps its std classes in a namespace `std` of its own, perhaps with a version inside.
  for (CXCursor scope = clang_getCursorSemanticParent(atomic); scope.kind == CXCursor_Namespace;
       scope = clang_getCursorSemanticParent(scope)) {
    if (operation->family == FAMILY_CUDA && equal(name_of(scope), "std"))
      operation->name = format("std::%s", name_of(atomic));
  }
  operation->type = plain_type(clang_Type_getTemplateArgumentAsType(type, 0));
  operation->scope = class_scope(atomic);
  // A class that is only pointed to may not be instantiated, so its alignment is worked out here.
  long long size = operation->type.kind == CXType_Invalid ? 1 : size_of(operation->type);
  bool widened = operation->family == FAMILY_CUDA && !ends_with(operation->name, "_ref");
  bool aligns_to_size = size <= 16 && !(size & (size - 1));
  operation->alignment = aligns_to_size ? size : clang_Type_getAlignOf(operation->type);
  if (widened && size > 0 && size <= 8) operation->alignment = size <= 4 ? 4 : 8;
  return true;
}

bool read_declaration(CXCursor declaration, Operation* operation) {
  *operation = (Operation){.operation = OP_DECLARATION, .callee = clang_getNullCursor()};
  CXType type = is_alias(declaration.kind) ? clang_getTypedefDeclUnderlyingType(declaration)
                                           : clang_getCursorType(declaration);
  return read_class(atomic_class_of(type), operation);
}

// The object may be of a class that the user derived from an atomic, converted to a library base.
static CXCursor atomic_class_in(const Node* object) {
  for (const Node* node = object; node; node = node->first) {
    CXCursor atomic = atomic_class_of(clang_getCursorType(node->cursor));
    if (!clang_Cursor_isNull(atomic)) return atomic;
    if (node->kind != CXCursor_UnexposedExpr && node->kind != CXCursor_ParenExpr) {
      Cursors bases =
          children_of(clang_getTypeDeclaration(innermost_type(clang_getCursorType(node->cursor))));
      EACH(base, bases) {
        if (base->kind == CXCursor_CXXBaseSpecifier && clang_Cursor_isNull(atomic))
          atomic = atomic_class_of(clang_getCursorType(*base));
      }
      return atomic;
    }
  }
  return clang_getNullCursor();
}

static bool read_legacy(const Node* call, const char* name, Operation* operation) {
  operation->family = FAMILY_LEGACY;
  operation->name = name;
  operation->order = ORDER_RELAXED;
  if (word_in(name, "__threadfence __threadfence_block __threadfence_system")) {
    operation->operation = OP_FENCE;
    operation->order = ORDER_SEQ_CST;
  } else {
    operation->operation = legacy_operation(slice_of(name));
    operation->object = argument_node(call, 0);
    CXType pointer =
        clang_getCanonicalType(clang_getCursorType(clang_Cursor_getArgument(operation->callee, 0)));
    operation->type = plain_type(clang_getPointeeType(pointer));
    operation->alignment = size_of(operation->type);
  }
  operation->scope = legacy_scope(slice_of(name));
  return operation->operation != OP_NONE;
}

// What is left of a call whose arguments clang rejected, such as cuda's order for std's atomic.
static bool read_broken_call(const Context* context, const Node* call, Operation* operation) {
  const Node* member = call->first;
  if (!member || member->kind != CXCursor_MemberRefExpr || !member->next) return false;
  const char* name = copy_slice(last_word(context->unit, member->cursor));
  const Node* object = member->first;
  while (object && !clang_isExpression(object->kind)) object = object->next;
  *operation = (Operation){.operation = class_operation(name),
                           .object = object,
                           .order = ORDER_RUNTIME,
                           .callee = clang_getNullCursor()};
  return operation->operation && read_class(atomic_class_in(object), operation);
}

bool read_operation(const Context* context, const Node* call, Operation* operation) {
  if (call->kind == CXCursor_UnexposedExpr) return read_broken_call(context, call, operation);
  if (call->kind != CXCursor_CallExpr) return false;
  CXCursor callee = clang_getCursorReferenced(call->cursor);
  if (!is_function(callee.kind) ||
      cursor_place(context->unit, clang_getCanonicalCursor(callee)).file)
    return false;
  *operation = (Operation){.callee = callee};
  const char* name = name_of(callee);
  const char* space = outer_namespace(callee);
  if (!*space && callee.kind == CXCursor_FunctionDecl) return read_legacy(call, name, operation);
  operation->operation = class_operation(name);
  if (!operation->operation || !word_in(space, "std cuda")) return false;
  if (operation->operation == OP_FENCE) {
    *operation = (Operation){.family = family_named(space),
                             .name = name,
                             .operation = OP_FENCE,
                             .scope = THREADS_SYSTEM,
                             .callee = callee};
  } else {
    operation->object =
        callee.kind == CXCursor_FunctionDecl ? argument_node(call, 0) : called_object(call);
    if (!read_class(atomic_class_in(operation->object), operation)) return false;
  }
  read_orders(call, operation);
  return true;
}
