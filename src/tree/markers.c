#include "tree/markers.h"

Comments comments_about(const File* file, size_t line, const char* marker) {
  Comments found = {0};
  Slice above = trim(line_text(file, line - 1));
  bool stands_alone = slice_starts_with(above, "//") || slice_starts_with(above, "/*") ||
                      (!is_source(file) && slice_starts_with(above, "#"));
  if (stands_alone && slice_contains(above, marker)) PUSH(found, above);
  if (!slice_contains(line_text(file, line), marker)) return found;
  if (!is_source(file)) PUSH(found, line_text(file, line));
  EACH(comment, file->comments) {
    Slice text = {file->text.data + comment->offset, comment->size};
    if (position_at(file, comment->offset).line == line && slice_contains(text, marker))
      PUSH(found, text);
  }
  return found;
}
