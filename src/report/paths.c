// How a place in the tree is named to someone outside it.
#include "base/escape.h"
#include "base/path.h"
#include "report/report.h"

const char* user_path(const Report* report, const char* path) {
  return report->tree->single_file ? report->options->path
                                   : normal_path(join_path(report->options->path, path));
}

const char* checkout_path(const Report* report, const char* path) {
  const char* below = path_below(resolved_path("."), join_path(report->tree->root, path));
  return below ? below : path;
}

size_t character_column(const Finding* finding) {
  Slice line = finding->file ? line_text(finding->file, finding->position.line) : slice_of("");
  if (finding->position.column - 1 < line.size) line.size = finding->position.column - 1;
  size_t column = 1;
  for (unsigned point = 0; line.size; column++) {
    size_t size = utf8_character(line, &point);
    line = slice_from(line, size ? size : 1);
  }
  return column;
}
