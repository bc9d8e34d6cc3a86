// Findings as a compiler prints them, so that editors can jump to each.
#include "base/escape.h"
#include "report/report.h"

enum { WIDEST_EXCERPT = 160 };

static const char* painted(bool colour, const char* code, const char* text) {
  return colour ? format("\033[%sm%s\033[0m", code, text) : text;
}

static bool continues_character(char byte) { return (byte & 0xc0) == 0x80; }

static const char* visible(Slice text) { return printable(to_utf8(text)); }

// The part of a long line around a column, cut between characters.
static Slice part_around(Slice line, size_t column) {
  if (line.size <= WIDEST_EXCERPT) return line;
  size_t start = column > WIDEST_EXCERPT / 2 ? column - WIDEST_EXCERPT / 2 : 0;
  size_t end = start + WIDEST_EXCERPT < line.size ? start + WIDEST_EXCERPT : line.size;
  while (start < column && continues_character(line.data[start])) start++;
  while (end > column && end < line.size && continues_character(line.data[end])) end--;
  return (Slice){line.data + start, end - start};
}

static void append_excerpt(Buffer* text, const Finding* finding, bool colour) {
  Slice line = finding->file ? line_text(finding->file, finding->position.line) : slice_of("");
  if (!trim(line).size) return;
  size_t column =
      finding->position.column - 1 < line.size ? finding->position.column - 1 : line.size;
  Slice shown = part_around(line, column);
  Slice before = {shown.data, column - (size_t)(shown.data - line.data)};
  append_format(text, "%5zu | %s\n      | ", finding->position.line, visible(shown));
  for (const char* at = visible(before); *at; at++) {
    if (!continues_character(*at)) append_char(text, *at == '\t' ? '\t' : ' ');
  }
  append_format(text, "%s\n", painted(colour, "1;32", "^"));
}

Slice text_report(const Report* report, bool colour) {
  static const char* const colours[] = {"1;36", "1;35", "1;31"};
  Buffer text = {0};
  EACH(finding, report->triage->findings) {
    if (finding->baselined) continue;
    const char* place = format("%s:%zu:%zu:", visible(slice_of(user_path(report, finding->path))),
                               finding->position.line, finding->position.column);
    append_format(&text, "%s %s %s [%s]\n", painted(colour, "1", place),
                  painted(colour, colours[finding->severity],
                          format("%s:", severity_name(finding->severity))),
                  visible(slice_of(finding->message)), rules[finding->rule].id);
    append_excerpt(&text, finding, colour);
  }
  return buffer_slice(&text);
}
