#include "verify/compiler_errors.h"

#include <stdlib.h>

#include "base/path.h"

enum { MOST_ERRORS_A_UNIT = 5 };

typedef enum { DIAGNOSTIC_INCLUDE, DIAGNOSTIC_ERROR, DIAGNOSTIC_NOTE } DiagnosticKind;

typedef struct {
  const File* file;  // NULL outside the tree
  size_t offset;
  DiagnosticKind kind;
  const char* message;
} Diagnostic;

// Reads `path:line:column: kind: message`, and `In file included from path:line:`.
static bool read_diagnostic(const Product* product, const char* line, Diagnostic* diagnostic) {
  static const char* const kinds[] = {": fatal error: ", ": error: ", ": note: "};
  const char* included = "In file included from ";
  const char* place = starts_with(line, included) ? line + strlen(included) : NULL;
  *diagnostic = (Diagnostic){.kind = DIAGNOSTIC_INCLUDE};
  for (size_t i = 0; i < COUNT(kinds) && !place; i++) {
    const char* found = strstr(line, kinds[i]);
    if (!found) continue;
    place = copy_slice((Slice){line, (size_t)(found - line)});
    *diagnostic = (Diagnostic){.kind = i < 2 ? DIAGNOSTIC_ERROR : DIAGNOSTIC_NOTE,
                               .message = found + strlen(kinds[i])};
  }
  for (const char* colon = place ? strchr(place, ':') : NULL; colon;
       colon = strchr(colon + 1, ':')) {
    const File* file =
        find_file(product->tree, normal_path(copy_slice((Slice){place, (size_t)(colon - place)})));
    if (!file || !is_source(file)) continue;
    char* rest = NULL;
    Position position = {strtoul(colon + 1, &rest, 10), 1};
    if (*rest == ':' && rest[1]) position.column = strtoul(rest + 1, NULL, 10);
    diagnostic->file = file;
    diagnostic->offset = input_offset(file, edits_of(product->translation, file), position);
    break;
  }
  return place != NULL;
}

static void report(Findings* findings, const File* unit, Diagnostic where, const char* message) {
  add_finding(
      findings, RULE_DOES_NOT_COMPILE, where.file ? where.file : unit, where.offset,
      format("hipcc: %s%s", message,
             where.file && where.file != unit ? format(" (compiling %s)", unit->path) : ""));
}

// An error in a library's header is placed at the first note, or the last include, in the tree.
Findings read_compiler_errors(const Product* product, const File* unit, Slice output,
                              const char* fallback) {
  Findings findings = {0};
  const char* unplaced = NULL;
  const char* last_line = fallback;
  Diagnostic include = {0};
  for (Slice rest = output; rest.size && findings.count < MOST_ERRORS_A_UNIT;) {
    const char* line = copy_slice(take_until(&rest, '\n'));
    Diagnostic diagnostic;
    if (strstr(line, "error") && !strstr(line, "generated")) last_line = line;
    if (!read_diagnostic(product, line, &diagnostic)) continue;
    if (diagnostic.kind == DIAGNOSTIC_ERROR) {
      if (unplaced) report(&findings, unit, include, unplaced);
      unplaced = diagnostic.message;
    }
    if (diagnostic.kind == DIAGNOSTIC_INCLUDE) {
      if (diagnostic.file) include = diagnostic;
    } else if (unplaced && diagnostic.file) {
      report(&findings, unit, diagnostic, unplaced);
      unplaced = NULL;
    }
  }
  if (unplaced || !findings.count)
    report(&findings, unit, include, unplaced ? unplaced : last_line);
  return findings;
}
