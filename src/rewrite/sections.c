// Puts a section that locks or waits into a lambda, for cu2hip::with_lock or for turns.
#include "rewrite/progress.h"

#define ATTEMPT "cu2hip_try"

static size_t declared_name(const File* file, uint32_t declaration) {
  size_t name = token_from(file, declaration);
  while (name < file->tokens.count && !token_is(file, name + 1, "=")) name++;
  return name;
}

bool would_hide_a_name(const File* file, const Remedy* remedy) {
  for (size_t i = 0; i < remedy->hoisted_count; i++) {
    size_t name = declared_name(file, remedy->hoisted[i]);
    for (size_t token = token_from(file, remedy->span.start); token < name; token++) {
      if (slices_equal(token_text(file, token), token_text(file, name)) &&
          !is_member_access(file, token))
        return true;
    }
  }
  return false;
}

// Leaves an assignment, and returns the declaration.
static const char* hoist(Change* change, const File* file, uint32_t start) {
  size_t first = token_from(file, start);
  size_t name = declared_name(file, start);
  replace_bytes(change, file, start, token_offset(file, name) - start, "");
  first += token_is(file, first, "const") && !token_is(file, name - 1, "*");
  Slice declaration = range_text(file, (TokenRange){first, name + 1});
  return format("%.*s;", SLICE_ARGS(declaration));
}

// A comment beside the last statement stays there.
static uint32_t end_with_comment(const File* file, uint32_t end) {
  Slice rest = {file->text.data + end, strcspn(file->text.data + end, "\r\n")};
  bool is_plain = slice_starts_with(trim(rest), "//") && rest.data[rest.size - 1] != '\\';
  return is_plain ? end + (uint32_t)rest.size : end;
}

static void enclose(Change* change, const File* file, const Remedy* remedy, const char* opening) {
  Span span = remedy->span;
  const char* gap = gap_before(file, span.start);
  for (size_t i = remedy->hoisted_count; i--;)
    opening = format("%s%s%s", hoist(change, file, remedy->hoisted[i]), gap, opening);
  if (*gap != ' ' && !remedy->needs_braces) span.end = end_with_comment(file, span.end);
  wrap_span(change, file, span, opening, format("%s});", gap));
}

void write_with_lock(Change* change, const File* file, const Remedy* remedy) {
  size_t keyword = token_from(file, remedy->span.start);
  size_t close = closing_bracket(file, keyword + 1);
  Span body = remedy->sides.body;
  TokenRange pause = tokens_of(file, body);
  bool is_empty =
      pause.end - pause.first == (is_block(file, body) ? 2 : token_is(file, pause.first, ";"));
  Slice between = {file->text.data + token_end(file, close), body.end - token_end(file, close)};
  if (is_empty && !slice_contains(between, "/")) {
    replace_tokens(change, file, (TokenRange){keyword, keyword + 2}, "[&] { return !(");
    replace_bytes(change, file, token_end(file, close), between.size, "; }, [&] {");
  } else {
    replace_token(change, file, keyword, "[&] { if");
    bool has_braces = is_block(file, body);
    if (has_braces) insert_prefix(change, file, body.end - 1, "return false; ");
    wrap_span(change, file, body, has_braces ? "" : "{ ",
              format("%s return true; }, [&] {", has_braces ? "" : " return false; }"));
  }
  enclose(change, file, remedy, "cu2hip::with_lock(");
}

static void add_argument(Change* change, const File* file, size_t close, const char* text) {
  if (token_is(file, close - 1, "void") && token_is(file, close - 2, "(")) {
    replace_token(change, file, close - 1, text);
  } else {
    insert_prefix(change, file, token_offset(file, close),
                  format("%s%s", token_is(file, close - 1, "(") ? "" : ", ", text));
  }
}

static void let_give_up(Change* change, const File* file, const Remedy* remedy) {
  size_t name = token_starting_at(file, remedy->attempt.function.offset);
  add_argument(change, file, closing_bracket(file, name + 1), "cu2hip::attempt " ATTEMPT " = {}");
  const char* test = "if (" ATTEMPT ".gives_up()) return;";
  Span pause = remedy->attempt.pause;
  TokenRange tokens = tokens_of(file, pause);
  if (token_is(file, tokens.first, ";")) {
    replace_token(change, file, tokens.first, format("{ %s }", test));
  } else if (!is_block(file, pause)) {
    wrap_span(change, file, pause, remedy->attempt.skips_pause ? format("{ %s ", test) : "{ ",
              remedy->attempt.skips_pause ? " }" : format(" %s }", test));
  } else if (remedy->attempt.skips_pause) {
    begin_block_with(change, file, pause, test);
  } else {
    const char* gap = gap_before(file, pause.end - 1);
    insert_prefix(change, file, pause.end - 1, format("%s%s%s", gap[1] ? "  " : "", test, gap));
  }
  need_header(change, file, PROGRESS_HEADER);
}

static bool lets_give_up_already(const Rewriter* rewriter, const Remedy* remedy) {
  const Remedy* first = rewriter->facts->remedies.items;
  for (const Remedy* other = first; other <= &LAST(rewriter->facts->remedies); other++) {
    if (other->kind == REMEDY_ATTEMPT && rewriter->is_applied[other - first] &&
        other->attempt.function.file == remedy->attempt.function.file &&
        other->attempt.function.offset == remedy->attempt.function.offset)
      return true;
  }
  return false;
}

void write_attempt(const Rewriter* rewriter, Change* change, const File* file,
                   const Remedy* remedy) {
  if (!lets_give_up_already(rewriter, remedy))
    let_give_up(change, rewriter->tree->files.items[remedy->attempt.function.file], remedy);
  Span call = remedy->attempt.call;
  add_argument(change, file, tokens_of(file, call).end - 2, ATTEMPT);
  wrap_span(change, file, call, "[&](cu2hip::attempt " ATTEMPT ") { ", " }, [&] {");
  enclose(change, file, remedy, "cu2hip::with_lock(");
}

void write_turns(Change* change, const File* file, const Remedy* remedy) {
  const char* result = remedy->turns.result;
  bool gives_value = result && !equal(result, "void");
  const char* lanes =
      remedy->turns.lanes > 1 && !remedy->turns.tile ? format("<%u>", remedy->turns.lanes) : "";
  const char* gap = gap_before(file, remedy->span.start);
  enclose(change, file, remedy,
          format("%scu2hip::%s%s(%s[&]%s {%s", gives_value ? "return " : "",
                 remedy->turns.is_reversed ? "in_reverse_turns" : "in_turns", lanes,
                 remedy->turns.tile ? format("%s, ", remedy->turns.tile) : "",
                 gives_value && *result ? format("() -> %s", result) : "", gap));
}
