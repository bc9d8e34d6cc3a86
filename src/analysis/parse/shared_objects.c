#include "analysis/parse/shared_objects.h"

#include "analysis/parse/syntax.h"
#include "tree/structure.h"

static size_t statement_start(const File* file, size_t token) {
  while (token && !token_in(file, token - 1, "; { } define")) token--;
  return token;
}

static void add_refused(Places* refused, Place name) {
  size_t end = name.file ? token_starting_at(name.file, name.offset) : NO_TOKEN;
  if (end == NO_TOKEN || !enclosing_function(name.file, end)) return;
  for (size_t token = statement_start(name.file, end); token < end; token++) {
    if (token_is(name.file, token, "__shared__"))
      PUSH(*refused, (Place){name.file, token_offset(name.file, token)});
  }
}

Places find_refused_shared(Unit* unit) {
  Places refused = {0};
  for (unsigned i = 0; i < clang_getNumDiagnostics(unit->parsed); i++) {
    CXDiagnostic diagnostic = clang_getDiagnostic(unit->parsed, i);
    if (starts_with(take_string(clang_getDiagnosticSpelling(diagnostic)),
                    "initialization is not supported for __shared__"))
      add_refused(&refused, place_of(unit, clang_getDiagnosticLocation(diagnostic)));
    clang_disposeDiagnostic(diagnostic);
  }
  return refused;
}

// implicit.h defines the word with its last character changed.
Slice with_shared_as_marks(const File* file, Slice text, const Places* refused) {
  char* patched = NULL;
  EACH(place, *refused) {
    if (place->file != file) continue;
    if (!patched) patched = copy_slice(text.data ? text : file->text);
    size_t word = token_starting_at(file, place->offset);
    patched[token_end(file, word) - 1] = 'X';
    for (size_t token = statement_start(file, word); token <= word + 1; token++) {
      if (token_is(file, token, "static"))
        memset(patched + token_offset(file, token), ' ', strlen("static"));
    }
  }
  return patched ? (Slice){patched, file->text.size} : text;
}

bool is_shared_variable(CXCursor variable) {
  if (!clang_Cursor_hasAttrs(variable)) return false;
  Cursors attributes = children_of(variable);
  EACH(attribute, attributes) {
    if (attribute->kind == CXCursor_CUDASharedAttr ||
        (attribute->kind == CXCursor_AnnotateAttr && equal(name_of(*attribute), "shared")))
      return true;
  }
  return false;
}
