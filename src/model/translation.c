#include "model/translation.h"

Slice edited_text(const File* file, const Edits* edits) {
  if (!edits->count) return file->text;
  size_t size = file->text.size;
  EACH(edit, *edits) size += strlen(edit->text) - edit->size;
  Buffer text = {.data = allocate(size + 1), .capacity = size + 1};
  size_t copied = 0;
  EACH(edit, *edits) {
    append_slice(&text, (Slice){file->text.data + copied, edit->offset - copied});
    append(&text, edit->text);
    copied = edit->offset + edit->size;
  }
  append_slice(&text, (Slice){file->text.data + copied, file->text.size - copied});
  return buffer_slice(&text);
}

size_t input_offset(const File* file, const Edits* edits, Position in_output) {
  File output = {.text = edited_text(file, edits)};
  index_lines(&output);
  if (!in_output.line || in_output.line > output.line_starts.count) return file->text.size;
  size_t left =
      output.line_starts.items[in_output.line - 1] + (in_output.column ? in_output.column - 1 : 0);
  size_t offset = 0;
  EACH(edit, *edits) {
    size_t unchanged = edit->offset - offset;
    if (left < unchanged) break;
    if (left < unchanged + strlen(edit->text)) return edit->offset;
    left -= unchanged + strlen(edit->text);
    offset = edit->offset + edit->size;
  }
  return offset + left < file->text.size ? offset + left : file->text.size;
}
