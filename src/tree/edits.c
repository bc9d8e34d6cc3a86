#include "tree/edits.h"

static bool may_change(File* file) {
  file->was_spared = file->excluded;
  return !file->excluded;
}

void add_edit(File* file, size_t offset, size_t size, const char* text, const char* reason) {
  if (slice_is((Slice){file->text.data + offset, size}, text) || !may_change(file)) return;
  PUSH(file->edits, (Edit){offset, size, text, reason, file->edits.count, false});
}

void replace_token(File* file, size_t index, const char* text, const char* reason) {
  replace_tokens(file, (TokenRange){index, index + 1}, text, reason);
}

void replace_tokens(File* file, TokenRange range, const char* text, const char* reason) {
  add_edit(file, token_offset(file, range.first), range_text(file, range).size, text, reason);
}

void insert_text(File* file, size_t offset, const char* text, const char* reason) {
  add_edit(file, offset, 0, text, reason);
}

void insert_lines(File* file, size_t offset, const char* text, const char* reason) {
  if (may_change(file)) PUSH(file->edits, (Edit){offset, 0, text, reason, file->edits.count, true});
}

void need_header(File* file, const char* header) {
  if (may_change(file)) push_unique(&file->needed_headers, header);
}

static int compare_edits(const void* left_edit, const void* right_edit) {
  const Edit* left = left_edit;
  const Edit* right = right_edit;
  if (left->offset != right->offset) return compare_numbers(left->offset, right->offset);
  if (left->leads != right->leads) return left->leads ? -1 : 1;
  if (!left->size != !right->size) return left->size ? 1 : -1;
  return compare_numbers(left->order, right->order);
}

void settle_edits(File* file) {
  SORT(file->edits, compare_edits);
  size_t kept = 0;
  EACH(edit, file->edits) {
    Edit* last = kept ? &file->edits.items[kept - 1] : NULL;
    if (last && edit->offset < last->offset + last->size) {
      if (edit->order < last->order) *last = *edit;
    } else if (!last || last->offset != edit->offset || edit->size ||
               !equal(last->text, edit->text)) {
      file->edits.items[kept++] = *edit;
    }
  }
  file->edits.count = kept;
}

Slice edited_text(const File* file) {
  if (!file->edits.count) return file->text;
  size_t size = file->text.size;
  EACH(edit, file->edits) size += strlen(edit->text) - edit->size;
  Buffer text = {.data = allocate(size + 1), .capacity = size + 1};
  size_t copied = 0;
  EACH(edit, file->edits) {
    append_slice(&text, (Slice){file->text.data + copied, edit->offset - copied});
    append(&text, edit->text);
    copied = edit->offset + edit->size;
  }
  append_slice(&text, (Slice){file->text.data + copied, file->text.size - copied});
  return buffer_slice(&text);
}

size_t input_offset(const File* file, Position in_output) {
  File output = {.text = edited_text(file)};
  index_lines(&output);
  if (!in_output.line || in_output.line > output.line_starts.count) return file->text.size;
  size_t left =
      output.line_starts.items[in_output.line - 1] + (in_output.column ? in_output.column - 1 : 0);
  size_t offset = 0;
  EACH(edit, file->edits) {
    size_t unchanged = edit->offset - offset;
    if (left < unchanged) break;
    if (left < unchanged + strlen(edit->text)) return edit->offset;
    left -= unchanged + strlen(edit->text);
    offset = edit->offset + edit->size;
  }
  return offset + left < file->text.size ? offset + left : file->text.size;
}
