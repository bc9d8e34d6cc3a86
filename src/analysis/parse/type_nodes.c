#include "analysis/parse/type_nodes.h"

#include "analysis/parse/atomic_types.h"
#include "analysis/vocabulary.h"
#include "tree/tokens.h"

typedef struct {
  bool known;
  NodeId node;
} Memo;

NodeId join(Unit* unit, NodeId left, NodeId right) {
  record_pair(unit, "joins", left, right);
  return left ? left : right;
}

// `is_same<T, std::atomic<int>>` and `struct traits<std::atomic<T>>` match types against it.
static bool is_compared(const File* file, size_t token) {
  enum { FARTHEST = 16 };
  for (size_t i = token, steps = 0; steps < FARTHEST && !token_in(file, i, "; { } ("); steps++) {
    i = token_before(file, i);
    if (token_in(file, i, "is_same is_same_v same_as")) return true;
    if (token_in(file, i, "struct class") && token_is(file, i + 2, "<")) return true;
  }
  return false;
}

NodeId spelling_node(Unit* unit, const Node* reference) {
  Place place = spelled_place(unit, clang_getCursorLocation(reference->cursor));
  size_t token = place.file ? token_starting_at(place.file, place.offset) : NO_TOKEN;
  if (token == NO_TOKEN || !is_std_atomic_name(token_text(place.file, token))) return 0;
  NodeId node = node_at(place, "spelling");
  json_t* fact = place_json(place);
  json_object_set_new(fact, "node", json_count(node));
  json_object_set_new(fact, "compared", json_boolean(is_compared(place.file, token)));
  record(unit, "spellings", fact);
  return node;
}

static Memo* memo_for(Unit* unit, CXCursor cursor, char role) {
  uintptr_t key[] = {(uintptr_t)cursor.data[0], (uintptr_t)role};
  return map_get_or_new(&unit->spelled, KEY_OF(key), sizeof(Memo));
}

static NodeId spelled_below(Unit* unit, const Node* node) {
  if (node->kind == CXCursor_TypeRef || node->kind == CXCursor_TemplateRef)
    return type_reference_node(unit, node);
  NodeId found = 0;
  EACH_CHILD(child, node) found = join(unit, found, spelled_below(unit, child));
  return found;
}

NodeId spelled_in_defaults(Unit* unit, CXCursor template_cursor) {
  Memo* memo = memo_for(unit, template_cursor, 'd');
  if (memo->known || !cursor_place(unit, template_cursor).file) return memo->node;
  memo->known = true;
  Cursors children = children_of(template_cursor);
  EACH(child, children) {
    if (child->kind != CXCursor_TemplateTypeParameter &&
        child->kind != CXCursor_TemplateTemplateParameter)
      continue;
    memo->node = join(unit, memo->node, spelled_below(unit, build_tree(*child)));
  }
  return memo->node;
}

NodeId type_reference_node(Unit* unit, const Node* reference) {
  CXCursor target = clang_getCursorReferenced(reference->cursor);
  if (!clang_isDeclaration(target.kind)) return 0;
  if (!cursor_place(unit, target).file)
    return is_std_atomic_declaration(target) ? spelling_node(unit, reference) : 0;
  if (is_alias(target.kind)) return spelled_in(unit, target);
  if (target.kind == CXCursor_ClassTemplate || target.kind == CXCursor_FunctionTemplate)
    return spelled_in_defaults(unit, target);
  // A name that a using-declaration brought in.
  CXCursor named =
      clang_getTypeDeclaration(clang_getCanonicalType(clang_getCursorType(reference->cursor)));
  return is_std_atomic_declaration(named) ? spelling_node(unit, reference) : 0;
}

// The operand of `decltype(...)`, which libclang lists like an initialiser or an array's size.
static NodeId spelled_by_decltype(Unit* unit, const Node* node) {
  NodeId found = 0;
  if (node->kind == CXCursor_DeclRefExpr || node->kind == CXCursor_MemberRefExpr) {
    found = spelled_in(unit, clang_getCursorReferenced(node->cursor));
  }
  EACH_CHILD(child, node) found = join(unit, found, spelled_by_decltype(unit, child));
  return found;
}

static bool follows_decltype(Unit* unit, CXCursor expression) {
  Place place = spelled_place(unit, clang_getRangeStart(clang_getCursorExtent(expression)));
  size_t token = place.file ? token_starting_at(place.file, place.offset) : NO_TOKEN;
  return token != NO_TOKEN && (token_is(place.file, token - 1, "decltype") ||
                               token_is(place.file, token - 2, "decltype"));
}

static NodeId spelled_in_part(Unit* unit, CXCursor declaration, CXCursor part) {
  if (clang_isExpression(part.kind)) {
    return follows_decltype(unit, part) ? spelled_by_decltype(unit, build_tree(part)) : 0;
  }
  if (is_alias(part.kind)) return spelled_in(unit, part);
  // A function's parameters have their own nodes; those of a pointer to one are part of its type.
  bool is_type = part.kind == CXCursor_TypeRef || part.kind == CXCursor_TemplateRef ||
                 (part.kind == CXCursor_ParmDecl && !is_function(declaration.kind));
  return is_type ? spelled_below(unit, build_tree(part)) : 0;
}

NodeId spelled_in(Unit* unit, CXCursor declaration) {
  if (!clang_isDeclaration(declaration.kind) || !cursor_place(unit, declaration).file) return 0;
  Memo* memo = memo_for(unit, declaration, 's');
  if (memo->known) return memo->node;
  memo->known = true;
  Cursors parts = children_of(declaration);
  EACH(part, parts) {
    // A constructor's references to types are its base initialisers.
    if (declaration.kind != CXCursor_Constructor)
      memo->node = join(unit, memo->node, spelled_in_part(unit, declaration, *part));
  }
  return memo->node;
}

static const char* declaration_name(Unit* unit, CXCursor declaration) {
  if (declaration.kind == CXCursor_ParmDecl) {
    CXCursor function = clang_getCursorSemanticParent(declaration);
    Cursors siblings = children_of(function);
    unsigned index = 0;
    EACH(sibling, siblings) {
      if (sibling->data[0] == declaration.data[0])
        return format("%s parameter %u", declaration_name(unit, function), index);
      index += sibling->kind == CXCursor_ParmDecl;
    }
  }
  const char* usr = usr_of(declaration);
  Place place = cursor_place(unit, declaration);
  if (!place.file || (*usr && clang_getCursorLinkage(declaration) == CXLinkage_External))
    return usr;
  // Other names are qualified by the file's base name only, which files may share.
  Place first = cursor_place(unit, clang_getCanonicalCursor(declaration));
  return format("%s %zu %s", usr, first.offset, first.file ? first.file->path : "");
}

NodeId declaration_node(Unit* unit, CXCursor declaration) {
  Memo* memo = memo_for(unit, declaration, 'n');
  if (!memo->node) {
    memo->node = node_named(declaration_name(unit, declaration));
    join(unit, memo->node, spelled_in(unit, declaration));
  }
  return memo->node;
}

NodeId spelled_in_bases(Unit* unit, CXCursor class_cursor) {
  CXCursor definition = clang_getCursorDefinition(class_cursor);
  if (!is_class(definition.kind) || !cursor_place(unit, definition).file) return 0;
  Memo* memo = memo_for(unit, definition, 'b');
  if (memo->known) return memo->node;
  memo->known = true;
  Cursors children = children_of(definition);
  // An instantiation has no children, so its template speaks for it.
  if (!children.count)
    memo->node = spelled_in_bases(unit, clang_getSpecializedCursorTemplate(definition));
  EACH(child, children) {
    if (child->kind != CXCursor_CXXBaseSpecifier) continue;
    NodeId inherited = spelled_in_bases(
        unit, clang_getTypeDeclaration(clang_getCanonicalType(clang_getCursorType(*child))));
    memo->node =
        join(unit, memo->node, join(unit, spelled_below(unit, build_tree(*child)), inherited));
  }
  return memo->node;
}

NodeId template_node(CXCursor function, NodeId type_key) {
  return node_named(format("%s template %zu", usr_of(function), (size_t)type_key));
}

void trace_class_head(Unit* unit, CXCursor class_cursor) {
  spelled_in_bases(unit, class_cursor);
  spelled_in_defaults(unit, class_cursor);
  Cursors children = children_of(class_cursor);
  EACH(child, children) {
    if (clang_isReference(child->kind)) spelled_below(unit, build_tree(*child));
  }
}
