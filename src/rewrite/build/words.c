// What the CMake and makefile translations both do with a word.
#include "rewrite/build/words.h"

#include "base/path.h"

enum { LONGEST_QUOTE = 80 };

bool mentions_cuda(const Statement* statement) {
  const char* text = lower_case(copy_slice(statement->text));
  return strstr(text, "cuda") || strstr(text, "nvcc");
}

Change* begin_build_change(Rewriter* rewriter) { return begin_change(rewriter->editor, "build"); }

void replace_part(Change* change, const File* file, Slice part, const char* text) {
  replace_bytes(change, file, offset_of(file, part), part.size, text);
}

void drop_part(Change* change, const File* file, Slice part) {
  size_t space = offset_of(file, part) && part.data[-1] == ' ';
  replace_part(change, file, (Slice){part.data - space, part.size + space}, "");
}

bool was_dropped(const Rewriter* rewriter, const File* file, Slice part) {
  const Edit* edit = replacement_at(rewriter->editor, file, offset_of(file, part));
  return edit && !strstr(edit->text, copy_slice(part));
}

void change_part(Rewriter* rewriter, const File* file, Slice part, const char* text) {
  if (was_dropped(rewriter, file, part)) return;
  Change* change = begin_build_change(rewriter);
  replace_part(change, file, part, text);
  commit_change(change);
}

void report_part(Rewriter* rewriter, const File* file, Slice part, const char* problem) {
  if (part.size > LONGEST_QUOTE) part.size = LONGEST_QUOTE;
  add_finding(&rewriter->findings, RULE_UNTRANSLATED_BUILD, file, offset_of(file, part),
              format("`%.*s` %s", SLICE_ARGS(part), problem));
}

const char* way_to_runtime(const File* file) {
  return relative_path(parent_folder(file->path), SUPPORT_FOLDER "/include");
}
