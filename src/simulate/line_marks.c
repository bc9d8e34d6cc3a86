#include "simulate/line_marks.h"

#include <ctype.h>

#include "base/path.h"

static const char* first_mark(const char* path) {
  Buffer mark = {0};
  append(&mark, "#line 1 \"");
  for (const unsigned char* at = (const unsigned char*)path; *at; at++) {
    append_format(&mark, isprint(*at) && !strchr("\"\\?", *at) ? "%c" : "\\%03o", *at);
  }
  append(&mark, "\"\n");
  return buffer_text(&mark);
}

Slice text_with_line_marks(const Tree* tree, const File* file, const Edits* edits,
                           bool is_in_place) {
  Edits marked = {0};
  const char* mark = first_mark(join_path(tree->root, file->path));
  PUSH(marked, (Edit){.offset = text_start(file), .text = mark});
  EACH(edit, *edits) {
    PUSH(marked, *edit);
    if (edit->kind != EDIT_LINES || is_in_place) continue;
    size_t line = position_at(file, edit->offset).line;
    LAST(marked).text = format("%s#line %zu\n", edit->text, line);
  }
  return edited_text(file, &marked);
}
