#include "rewrite/statements.h"

const char* gap_before(const File* file, size_t offset) {
  Position position = position_at(file, offset);
  Slice indent = {file->text.data + offset - (position.column - 1), position.column - 1};
  return trim(indent).size ? " " : format("%s%.*s", line_ending(file), SLICE_ARGS(indent));
}

void wrap_span(Change* change, const File* file, Span span, const char* opening,
               const char* closing) {
  wrap_bytes(change, file, span.start, span.end, opening, closing);
}

bool is_block(const File* file, Span span) {
  TokenRange range = tokens_of(file, span);
  return token_is(file, range.first, "{") && closing_bracket(file, range.first) == range.end - 1;
}

void wrap_in_braces(Change* change, const File* file, Span span, const char* before,
                    const char* after) {
  bool has_braces = is_block(file, span);
  wrap_span(change, file, span, format("%s%s", before, has_braces ? "" : "{ "),
            format("%s%s", has_braces ? "" : " }", after));
}

void begin_block_with(Change* change, const File* file, Span block, const char* statement) {
  size_t open = token_from(file, block.start);
  bool is_directive = directive_of(file, open + 1);
  const char* gap = is_directive ? " " : gap_before(file, token_offset(file, open + 1));
  Slice rest = {file->text.data + block.start + 1, token_offset(file, open + 1) - block.start - 1};
  // A comment beside the brace stays on its line.
  if (trim(rest).size && !is_directive) {
    wrap_bytes(change, file, token_offset(file, open + 1), block.end - 1,
               format("%s%s", statement, gap), "");
  } else {
    insert_suffix(change, file, block.start + 1, format("%s%s", gap, statement));
  }
}
