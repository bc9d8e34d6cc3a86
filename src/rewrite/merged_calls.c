// `if (c) v = f(a); else v = f(b);` becomes one call, so that the warp function in it meets once.
#include "rewrite/progress.h"

#define CHOICE "cu2hip_first"

// The one statement of a side, without its semicolon. Empty if there are more.
static TokenRange only_statement(const File* file, Span side) {
  TokenRange range = tokens_of(file, side);
  if (token_is(file, range.first, "{")) range = (TokenRange){range.first + 1, range.end - 1};
  for (size_t i = range.first; i + 1 < range.end; i++) {
    if (token_in(file, i, "; { ? && || return") || directive_of(file, i)) return (TokenRange){0};
  }
  bool is_call = token_is(file, range.end - 1, ";") && token_is(file, range.end - 2, ")");
  return is_call ? (TokenRange){range.first, range.end - 1} : (TokenRange){0};
}

static bool are_alike(const File* file, TokenRange left, TokenRange right) {
  bool alike = left.end - left.first == right.end - right.first;
  for (size_t i = 0; alike && left.first + i < left.end; i++)
    alike = slices_equal(token_text(file, left.first + i), token_text(file, right.first + i));
  return alike;
}

// It calls nothing, and has no name that another rewrite must see.
static bool is_plain_operand(const Rewriter* rewriter, const File* file, TokenRange operand) {
  for (size_t i = operand.first; i < operand.end; i++) {
    if (token_in(file, i, ":: < =") || map_has(&rewriter->mappings->names, token_text(file, i)) ||
        (is_word(file, i) && token_is(file, i + 1, "(")))
      return false;
  }
  return true;
}

static size_t last_opening(const File* file, TokenRange call) {
  size_t open = call.first;
  while (open < call.end &&
         !(token_is(file, open, "(") && closing_bracket(file, open) == call.end - 1))
    open++;
  return open;
}

static bool choose_operands(const Rewriter* rewriter, Change* change, const File* file,
                            const size_t* opens) {
  TokenRanges firsts = split_arguments(file, opens[0]);
  TokenRanges seconds = split_arguments(file, opens[1]);
  for (size_t i = 0; firsts.count == seconds.count && i < firsts.count; i++) {
    if (are_alike(file, firsts.items[i], seconds.items[i])) continue;
    if (!is_plain_operand(rewriter, file, firsts.items[i]) ||
        !is_plain_operand(rewriter, file, seconds.items[i]))
      return false;
    Slice second = range_text(file, seconds.items[i]);
    wrap_tokens(change, file, firsts.items[i], CHOICE " ? ", format(" : %.*s", SLICE_ARGS(second)));
  }
  return firsts.count == seconds.count;
}

bool write_merged_call(const Rewriter* rewriter, Change* change, const File* file,
                       const Remedy* remedy) {
  TokenRange calls[] = {only_statement(file, remedy->sides.body),
                        only_statement(file, remedy->sides.otherwise)};
  if (!calls[0].end || !calls[1].end) return false;
  size_t opens[] = {last_opening(file, calls[0]), last_opening(file, calls[1])};
  Slice dropped = {file->text.data + remedy->sides.body.end,
                   remedy->span.end - remedy->sides.body.end};
  if (!is_word(file, opens[0] - 1) || slice_contains(dropped, "//") ||
      slice_contains(dropped, "/*") ||
      !are_alike(file, (TokenRange){calls[0].first, opens[0]},
                 (TokenRange){calls[1].first, opens[1]}) ||
      !choose_operands(rewriter, change, file, opens))
    return false;
  size_t keyword = token_from(file, remedy->span.start);
  replace_token(change, file, keyword, "{ [[maybe_unused]] const bool " CHOICE " = !!");
  insert_suffix(change, file, token_end(file, closing_bracket(file, keyword + 1)), ";");
  replace_bytes(change, file, remedy->sides.body.end, dropped.size, " }");
  return true;
}
