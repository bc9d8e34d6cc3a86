#include "analysis/parse/fixes.h"

#include "analysis/parse/syntax.h"
#include "tree/closures.h"
#include "tree/structure.h"

// Clang has fix-its for much else, even guesses at typing mistakes. These change no meaning.
static const char* const safe_fix_its[] = {"use 'template' keyword",
                                           "missing 'template' keyword",
                                           "missing 'typename' prior to",
                                           "cannot be narrowed",
                                           "extra qualification on member",
                                           "does not allow 'register'",
                                           "requires a space between literal and identifier",
                                           "explicit qualification required to use member"};

static const char* const repeated_defaults[] = {
    "redefinition of default argument", "default arguments cannot be added to an out-of-line",
    "template parameter redefines default argument"};

bool is_dialect(const char* message) {
  return mentions_any(message, safe_fix_its, COUNT(safe_fix_its)) ||
         mentions_any(message, repeated_defaults, COUNT(repeated_defaults));
}

static json_t* part_json(Place first, Place start, size_t end, const char* text,
                         const char* message) {
  json_t* part = place_json(start);
  json_object_update_new(
      part, json_pack("{s:o, s:o, s:o, s:o}", "size", json_count(end - start.offset), "text",
                      json_text(text), "message", json_text(message), "first", place_json(first)));
  return part;
}

static void record_edit(Unit* unit, Place start, size_t end, const char* text,
                        const char* message) {
  record(unit, "fixes", part_json(start, start, end, text, message));
}

// Types in the message differ between instantiations, and one edit serves them all.
static const char* general_message(const char* message) {
  if (strstr(message, "cannot be narrowed")) return "braces may not narrow a value";
  return strstr(message, "missing 'typename'") ? "missing 'typename' before a dependent type"
                                               : message;
}

typedef struct {
  Place start;
  size_t end;
  const char* text;
} FixIt;

// Fails for one that is outside the tree or in a macro's body.
static bool read_fix_it(Unit* unit, CXDiagnostic diagnostic, unsigned index, FixIt* fix_it) {
  CXSourceRange range;
  const char* text = take_string(clang_getDiagnosticFixIt(diagnostic, index, &range));
  Place start = place_of(unit, clang_getRangeStart(range));
  Place end = place_of(unit, clang_getRangeEnd(range));
  *fix_it = (FixIt){start, end.offset, text};
  return start.file && start.file == end.file &&
         spelled_place(unit, clang_getRangeStart(range)).offset == start.offset;
}

static bool is_closed_by(const FixIt* opening, const FixIt* closing) {
  return ends_with(opening->text, "(") && equal(closing->text, ")") &&
         opening->start.file == closing->start.file && opening->start.offset < closing->end;
}

static bool record_fix_its(Unit* unit, CXDiagnostic diagnostic, const char* message) {
  unsigned count = clang_getDiagnosticNumFixIts(diagnostic);
  FixIt* all = allocate(count * sizeof(FixIt));
  for (unsigned i = 0; i < count; i++) {
    if (!read_fix_it(unit, diagnostic, i, &all[i])) return false;
  }
  for (unsigned i = 0; i < count; i++) {
    bool wraps = i + 1 < count && is_closed_by(&all[i], &all[i + 1]);
    json_t* part = part_json(all->start, all[i].start, all[i + wraps].end, all[i].text,
                             general_message(message));
    if (wraps) json_object_set_new(part, "closing", json_text(all[++i].text));
    record(unit, "fixes", part);
  }
  return count > 0;
}

// A fix-it is placed at a macro's use, but these two are a word at a place in its body too.
static bool record_missing_word(Unit* unit, CXDiagnostic diagnostic, const char* message) {
  const char* word = strstr(message, "'typename'") ? "typename " : NULL;
  if (strstr(message, "use 'template' keyword")) word = "template ";
  Place place = spelled_place(unit, clang_getDiagnosticLocation(diagnostic));
  if (!word || !place.file) return false;
  record_edit(unit, place, place.offset, word, general_message(message));
  return true;
}

// A narrowing has its cast in a note. It names a type, so it is right only outside templates.
static bool record_cast(Unit* unit, CXDiagnostic diagnostic, const char* message) {
  CXDiagnosticSet notes = clang_getChildDiagnostics(diagnostic);
  unsigned count = clang_getNumDiagnosticsInSet(notes);
  for (unsigned i = 0; i < count; i++) {
    if (strstr(take_string(clang_getDiagnosticSpelling(clang_getDiagnosticInSet(notes, i))),
               "in instantiation of"))
      return false;
  }
  for (unsigned i = 0; i < count; i++) {
    if (record_fix_its(unit, clang_getDiagnosticInSet(notes, i), message)) return true;
  }
  return false;
}

// A default that only the definition outside the class has must move to the declaration inside.
static void copy_default_into_class(Unit* unit, Place removal, TokenRange value,
                                    const char* message) {
  const File* file = removal.file;
  size_t open = scope_of(file, value.first)->head;
  while (open < value.first &&
         !(token_is(file, open, "(") && closing_bracket(file, open) > value.first))
    open++;
  TokenRanges parameters = split_arguments(file, open);
  size_t position = 0;
  while (position < parameters.count && parameters.items[position].end < value.first) position++;
  Files closure = include_closure(unit->request->root);
  EACH(each, closure) {
    const File* other = *each;
    for (size_t i = 0; i < other->tokens.count && position < parameters.count; i++) {
      if (scope_of(other, i)->kind != SCOPE_CLASS ||
          !slices_equal(token_text(other, i), token_text(file, open - 1)))
        continue;
      TokenRanges declared = split_arguments(other, i + 1);
      if (declared.count != parameters.count ||
          slice_contains(range_text(other, declared.items[position]), "="))
        continue;
      size_t end = token_end(other, declared.items[position].end - 1);
      const char* text = format(" %.*s", SLICE_ARGS(range_text(file, value)));
      record(unit, "fixes", part_json(removal, (Place){other, end}, end, text, message));
    }
  }
}

// Removes `= value` at, or just before or after, the diagnostic's place.
static bool remove_default(Unit* unit, CXDiagnostic diagnostic, const char* message) {
  Place place = spelled_place(unit, clang_getDiagnosticLocation(diagnostic));
  size_t token = place.file ? token_starting_at(place.file, place.offset) : NO_TOKEN;
  const File* file = place.file;
  if (token == NO_TOKEN) return false;
  size_t equals = token_is(file, token - 1, "=") ? token - 1 : token + !token_is(file, token, "=");
  if (!token_is(file, equals, "=")) return false;
  size_t end = equals + 1;
  for (long angles = 0; end < file->tokens.count; end++) {
    if (token_in(file, end, "( [ {"))
      end = closing_bracket(file, end);
    else if (token_is(file, end, ")") || (!angles && token_in(file, end, ", >")))
      break;
    else if (token_is(file, end, "<"))
      angles++;
    else if (token_in(file, end, "> >>"))
      angles -= token_at(file, end).size;
    if (angles < 0) return false;
  }
  if (end >= file->tokens.count) return false;
  Place removal = {file, token_end(file, equals - 1)};
  record_edit(unit, removal, token_end(file, end - 1), "", message);
  if (strstr(message, "out-of-line"))
    copy_default_into_class(unit, removal, (TokenRange){equals, end}, message);
  return true;
}

static bool calls_device_from_host(CXDiagnostic diagnostic) {
  const char* message = take_string(clang_getDiagnosticSpelling(diagnostic));
  bool found = strstr(message, "__device__ function") && strstr(message, " __host__ function");
  CXDiagnosticSet notes = clang_getChildDiagnostics(diagnostic);
  for (unsigned i = 0; i < clang_getNumDiagnosticsInSet(notes); i++)
    found |= calls_device_from_host(clang_getDiagnosticInSet(notes, i));
  return found;
}

// nvcc does not look at a template's unmarked member until it is used. Clang does, unless the
// member is marked for both sides.
static bool mark_for_both_sides(Unit* unit, CXDiagnostic diagnostic) {
  Place place = place_of(unit, clang_getDiagnosticLocation(diagnostic));
  size_t token = place.file ? token_starting_at(place.file, place.offset) : NO_TOKEN;
  const Scope* function = token == NO_TOKEN ? NULL : enclosing_function(place.file, token);
  if (!function || function->on_device) return false;
  const Scope* owner = parent_scope(place.file, function);
  if (owner->kind != SCOPE_CLASS || !token_is(place.file, owner->head, "template") ||
      token_is(place.file, function->head, "template"))
    return false;
  place.offset = token_offset(place.file, function->head);
  record_edit(unit, place, place.offset, "__host__ __device__ ",
              "an unmarked member of a template calls device code");
  return true;
}

bool record_fix(Unit* unit, CXDiagnostic diagnostic, const char* message) {
  bool is_assignment = strstr(message, "no viable overloaded '='") != NULL;
  if (is_assignment || calls_device_from_host(diagnostic))
    return mark_for_both_sides(unit, diagnostic);
  if (mentions_any(message, repeated_defaults, COUNT(repeated_defaults)))
    return remove_default(unit, diagnostic, message);
  if (!mentions_any(message, safe_fix_its, COUNT(safe_fix_its))) return false;
  if (strstr(message, "cannot be narrowed")) return record_cast(unit, diagnostic, message);
  return record_missing_word(unit, diagnostic, message) ||
         record_fix_its(unit, diagnostic, message);
}
