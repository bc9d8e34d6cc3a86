#include "analysis/parse/broken_functions.h"

#include "analysis/parse/pointer_escapes.h"
#include "tree/structure.h"

static const char* name_at(const File* file, size_t name) {
  size_t end = name + 1;
  if (token_is(file, name, "operator")) {
    for (end++; end < file->tokens.count && !token_is(file, end, "(");) end++;
  }
  return copy_slice(range_text(file, (TokenRange){name, end}));
}

static void record_broken(Unit* unit, Place place, const char* name, const char* cause) {
  json_t* entry = place_json(place);
  json_object_set_new(entry, "name", json_text(name));
  json_object_set_new(entry, "cause", json_text(cause));
  record(unit, "not_analysed", entry);
}

// Returns false if the tokens show no function there, as when a macro defines it.
static bool record_function_at(Unit* unit, Place place, const char* cause) {
  const Scope* function = enclosing_function(place.file, token_from(place.file, place.offset));
  if (!function) return false;
  size_t key[] = {place.file->index, function->open};
  if (!set_add(&unit->broken, KEY_OF(key))) return true;
  size_t name = function_name(place.file, function);
  bool has_name = is_word(place.file, name) || token_is(place.file, name, "operator");
  place.offset = token_offset(place.file, has_name ? name : function->head);
  record_broken(unit, place, has_name ? name_at(place.file, name) : "an unnamed function", cause);
  trace_unseen_pointers(unit, place.file, (TokenRange){function->open, function->close});
  return true;
}

void record_function_with_error(Unit* unit, CXDiagnostic error, const char* description) {
  Place place = place_of(unit, clang_getDiagnosticLocation(error));
  CXDiagnosticSet notes = clang_getChildDiagnostics(error);
  for (unsigned i = 0; !place.file && i < clang_getNumDiagnosticsInSet(notes); i++)
    place = place_of(unit, clang_getDiagnosticLocation(clang_getDiagnosticInSet(notes, i)));
  if (place.file) record_function_at(unit, place, description);
}

// What stands in for a rejected expression has the type of one that waits for a template argument.
static bool has_invalid_part(const Node* node, bool is_generic) {
  if (clang_isDeclaration(node->kind) && clang_isInvalidDeclaration(node->cursor)) return true;
  if (!is_generic && node->kind == CXCursor_UnexposedExpr &&
      clang_getCursorType(node->cursor).kind == CXType_Dependent)
    return true;
  EACH_CHILD(child, node) {
    if (has_invalid_part(child, is_generic || node->kind == CXCursor_LambdaExpr)) return true;
  }
  return false;
}

// The error may be what kept a template from being instantiated.
static void trace_lost_template(Unit* unit, Place place) {
  const Scope* function = enclosing_function(place.file, token_from(place.file, place.offset));
  if (function)
    trace_unseen_pointers(unit, place.file, (TokenRange){function->open, function->close});
}

void record_function_if_invalid(const Context* context, const Node* root) {
  Unit* unit = context->unit;
  const char* failure = text_member(unit->facts, "failure");
  bool has_body = root->last && root->last->kind == CXCursor_CompoundStmt;
  if (!failure || !is_function(root->kind) || !has_body) return;
  Place place = cursor_place(unit, root->cursor);
  if (context->in_pattern && !has_instantiation(context)) trace_lost_template(unit, place);
  if (!has_invalid_part(root, context->in_pattern)) return;
  const char* cause =
      format("it depends on code that did not parse; the first error is %s", failure);
  if (!record_function_at(unit, place, cause))
    record_broken(unit, place, name_of(root->cursor), cause);
}
