// Records each atomic declaration and operation in the user's code, for the report and the rules.
#include "analysis/parse/pointer_nodes.h"
#include "analysis/parse/type_nodes.h"
#include "analysis/vocabulary.h"

static TypeClass type_class(CXType type) {
  if (type.kind == CXType_Pointer) return TYPE_POINTER;
  if (type.kind >= CXType_Bool && type.kind <= CXType_UInt128) return TYPE_UNSIGNED;
  if (type.kind >= CXType_Char_S && type.kind <= CXType_Int128) return TYPE_SIGNED;
  return type.kind >= CXType_Float && type.kind <= CXType_LongDouble ? TYPE_FLOAT : TYPE_OTHER;
}

static void describe_type(json_t* site, const Operation* operation) {
  bool is_flag = ends_with(operation->name, "atomic_flag");
  if (operation->type.kind == CXType_Invalid && !is_flag) return;
  long long size = is_flag ? 1 : size_of(operation->type);
  const char* type = is_flag ? "bool" : take_string(clang_getTypeSpelling(operation->type));
  json_object_set_new(site, "type", json_text(type));
  json_object_set_new(site, "type_class", json_text(type_class_name(type_class(operation->type))));
  json_object_set_new(site, "size", json_integer(size));
  json_object_set_new(site, "alignment",
                      json_integer(operation->alignment > 0 ? operation->alignment : 0));
}

// A member call is placed at the member's name, and not at the start of its object.
static CXSourceLocation site_location(const Node* node) {
  const Node* callee =
      clang_isExpression(node->kind) && node->first ? without_wrapping(node->first) : node;
  bool is_name = callee->kind == CXCursor_MemberRefExpr || callee->kind == CXCursor_DeclRefExpr;
  CXSourceLocation location = clang_getCursorLocation(is_name ? callee->cursor : node->cursor);
  return clang_equalLocations(location, clang_getNullLocation())
             ? clang_getCursorLocation(node->cursor)
             : location;
}

static void describe_memory(const Context* context, json_t* site, const Node* call,
                            const Operation* operation) {
  Unit* unit = context->unit;
  json_object_set_new(site, "memory", json_count(operation_memory(context, call, operation)));
  if (!operation->object || operation->callee.kind == CXCursor_FunctionDecl) return;
  CXSourceRange extent = clang_getCursorExtent(operation->object->cursor);
  Place start = place_of(unit, clang_getRangeStart(extent));
  bool in_macro = start.offset != spelled_place(unit, clang_getRangeStart(extent)).offset ||
                  count_member(site, "offset") != count_member(site, "spelled_offset");
  if (in_macro || !start.file) return;
  json_object_set_new(site, "object_start", json_count(start.offset));
  json_object_set_new(site, "object_end",
                      json_count(place_of(unit, clang_getRangeEnd(extent)).offset));
}

static void note_own_call(Unit* unit, const Node* call) {
  CXCursor callee = clang_getCursorReferenced(call->cursor);
  if (!is_function(callee.kind) || !cursor_place(unit, callee).file) return;
  const char* name = name_of(callee);
  if (!legacy_operation(slice_of(name)) && !starts_with(name, "__")) return;
  Place place = spelled_place(unit, site_location(call));
  if (place.file) record(unit, "own_calls", place_json(place));
}

static void record_site(const Context* context, const Node* node, const Operation* operation) {
  Unit* unit = context->unit;
  Place place = place_of(unit, site_location(node));
  if (!place.file) return;
  json_t* site = place_json(place);
  json_object_update_new(
      site, json_pack("{s:s, s:s, s:s, s:s, s:s*, s:s*, s:b}", "family",
                      family_name(operation->family), "name", operation->name, "operation",
                      op_name(operation->operation), "scope", thread_scope_name(operation->scope),
                      "order", order_name(operation->order), "failure_order",
                      order_name(operation->failure_order), "on_device", context->on_device));
  describe_type(site, operation);
  Place spelled = spelled_place(unit, site_location(node));
  if (spelled.file) {
    json_object_set_new(site, "spelled_file", json_count(spelled.file->index));
    json_object_set_new(site, "spelled_offset", json_count(spelled.offset));
  }
  bool is_pointer = is_indirect(clang_getCursorType(node->cursor));
  json_object_set_new(
      site, "by_value",
      json_boolean(!clang_isExpression(node->kind) && !is_alias(node->kind) && !is_pointer));
  if (operation->family == FAMILY_STD) {
    const Node* traced = operation->object ? operation->object : node;
    NodeId id = is_alias(node->kind) ? spelled_in(unit, node->cursor) : trace_one(context, traced);
    json_object_set_new(site, "node", json_count(id));
    if (!id && operation->object && context->device_only)
      json_object_set_new(unit->facts, "untraced", json_true());
  }
  if (unit->request->traces_pointers && operation->type.kind != CXType_Invalid &&
      clang_isExpression(node->kind))
    describe_memory(context, site, node, operation);
  record(unit, "sites", site);
}

void record_sites(const Context* outer, const Node* root) {
  Context context = context_inside(outer, root);
  Operation operation;
  bool declares = root->kind == CXCursor_VarDecl || root->kind == CXCursor_FieldDecl ||
                  root->kind == CXCursor_ParmDecl || root->kind == CXCursor_TypedefDecl ||
                  root->kind == CXCursor_TypeAliasDecl;
  if (declares ? read_declaration(root->cursor, &operation)
               : read_operation(&context, root, &operation)) {
    record_site(&context, root, &operation);
  } else if (root->kind == CXCursor_CallExpr) {
    note_own_call(context.unit, root);
  }
  EACH_CHILD(child, root) record_sites(&context, child);
}
