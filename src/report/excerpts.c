// Cuts changed lines and a little context out of a file, so that the page grows with the number of
// changes and not with the size of the tree. There can be millions of parts, so they are
// written out as they are found: a JSON tree of them would double the time of --no-analysis.
#include "report/excerpts.h"

#include "base/escape.h"

enum { CONTEXT_LINES = 2, KEPT_AT_EACH_END = 200 };

static size_t character_start(Slice text, size_t offset) {
  while (offset && ((unsigned char)text.data[offset] & 0xc0) == 0x80) offset--;
  return offset;
}

static Slice shortened(Slice text) {
  if (text.size <= (size_t)3 * KEPT_AT_EACH_END) return text;
  size_t head = character_start(text, KEPT_AT_EACH_END);
  size_t tail = character_start(text, text.size - KEPT_AT_EACH_END);
  return slice_of(
      format("%s [...] %s", to_utf8((Slice){text.data, head}), to_utf8(slice_from(text, tail))));
}

json_t* line_excerpt(const File* file, size_t line) {
  return json_text(file ? to_utf8(shortened(line_text(file, line))) : "");
}

static void append_lines(Buffer* json, const File* file, size_t first, size_t end) {
  for (size_t line = first; line < end; line++) {
    if (line > first) append_char(json, ',');
    append_script_string(json, shortened(line_text(file, line)));
  }
}

static size_t smaller(size_t left, size_t right) { return left < right ? left : right; }

static void append_unchanged(Buffer* json, const File* file, size_t start, size_t end) {
  append_script_string(json,
                       shortened((Slice){file->text.data + start, end - smaller(start, end)}));
}

// The line where an edit starts; past the last edit, the line after the file's last.
static size_t edit_line(const File* file, const Edits* edits, size_t index) {
  if (index < edits->count) return position_at(file, edits->items[index].offset).line;
  size_t lines = file->line_starts.count;
  return file->line_starts.items[lines - 1] == file->text.size ? lines : lines + 1;
}

static void append_edit(Buffer* json, const File* file, const Edit* edit) {
  append(json, ",[");
  append_script_string(json, (Slice){file->text.data + edit->offset, edit->size});
  append_char(json, ',');
  append_script_string(json, slice_of(edit->text));
  append_char(json, ',');
  append_script_string(json, slice_of(edit->reason));
  append(json, "],");
}

// Takes the edits from `*next` on that share lines. Returns the last of those lines.
static size_t append_parts(Buffer* json, const File* file, const Edits* edits, size_t* next,
                           size_t line) {
  size_t offset = file->line_starts.items[line - 1];
  while (*next < edits->count && edit_line(file, edits, *next) == line) {
    const Edit* edit = &edits->items[(*next)++];
    append_unchanged(json, file, offset, edit->offset);
    append_edit(json, file, edit);
    offset = edit->offset + edit->size;
    line = position_at(file, offset).line;
  }
  Slice last = line_text(file, line);
  append_unchanged(json, file, offset, (size_t)(last.data - file->text.data) + last.size);
  return line;
}

void append_changes(Buffer* json, const File* file, const Edits* edits) {
  size_t unshown = 1;
  append_char(json, '[');
  for (size_t next = 0; next < edits->count;) {
    size_t first = edit_line(file, edits, next);
    append_format(json, "%s{\"line\":%zu,\"before\":[", next ? "," : "", first);
    append_lines(json, file, first - smaller(CONTEXT_LINES, first - unshown), first);
    append(json, "],\"parts\":[");
    size_t last = append_parts(json, file, edits, &next, first);
    unshown = smaller(last + 1 + CONTEXT_LINES, edit_line(file, edits, next));
    append(json, "],\"after\":[");
    append_lines(json, file, last + 1, unshown);
    append(json, "]}");
  }
  append_char(json, ']');
}
