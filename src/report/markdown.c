// A comment for a pull request: the verdict, what needs a person, and the notes folded away.
#include <ctype.h>

#include "base/escape.h"
#include "report/report.h"

// Keeps the comment under GitHub's limit of 65,536 characters.
enum { LONGEST_TABLE = 28000 };

// Character references cannot be read as markup, as HTML or as the end of a table's cell.
static const char* escaped(const char* text) {
  Buffer result = {0};
  for (const char* at = printable(to_utf8(slice_of(text))); *at; at++) {
    bool inside_word = *at == '_' && isalnum((unsigned char)at[1]) && result.size &&
                       isalnum((unsigned char)at[-1]);
    bool starts_link = *at == ':' && at[1] == '/';
    bool special = (strchr("\\`*_[]<>|&~#@$!", *at) && !inside_word) || starts_link;
    append_format(&result, special ? "&#%d;" : "%c", *at);
  }
  return buffer_text(&result);
}

static void append_table(Buffer* text, const Report* report, Severity highest, Severity lowest) {
  size_t limit = text->size + LONGEST_TABLE;
  size_t left_out = 0;
  append(text, "| Severity | Place | Rule | Finding |\n|---|---|---|---|\n");
  for (int severity = (int)highest; severity >= (int)lowest; severity--) {
    EACH(finding, report->triage->findings) {
      if ((int)finding->severity != severity || finding->baselined) continue;
      left_out += text->size > limit;
      if (left_out) continue;
      append_format(text, "| %s | %s:%zu | `%s` | %s |\n", severity_name(finding->severity),
                    escaped(checkout_path(report, finding->path)), finding->position.line,
                    rules[finding->rule].id, escaped(finding->message));
    }
  }
  if (left_out) append_format(text, "\n%zu more are in the report.\n", left_out);
}

Slice markdown_report(const Report* report) {
  size_t problems = count_findings(&report->triage->findings, SEVERITY_ERROR) +
                    count_findings(&report->triage->findings, SEVERITY_WARNING);
  size_t notes = count_findings(&report->triage->findings, SEVERITY_NOTE);
  Buffer text = {0};
  bool is_complete = is_fully_analysed(report->facts, report->tree);
  const char* without_problems = is_complete ? "nothing needs a person" : "not fully analysed";
  append_format(&text, "## HIP portability: %s\n\n%s\n\n",
                problems ? format("%zu to look at", problems) : without_problems,
                totals_text(report));
  if (!is_complete && report->facts->analysed)
    append(&text, "Some code could not be analysed, so findings may be missing.\n\n");
  if (problems) append_table(&text, report, SEVERITY_ERROR, SEVERITY_WARNING);
  if (notes) {
    append(&text, "\n<details><summary>Notes</summary>\n\n");
    append_table(&text, report, SEVERITY_NOTE, SEVERITY_NOTE);
    append(&text, "\n</details>\n");
  }
  return buffer_slice(&text);
}
