// Applies the remedies that the analysis chose, with the helpers of cu2hip/progress.hpp.
#include "rewrite/progress.h"

#include "rewrite/steps.h"
#include "tree/markers.h"
#include "tree/structure.h"

#define MARKER "cu2hip: no-rewrite"
#define PROGRESS_HEADER "cu2hip/progress.hpp"
#define SPREAD_HEADER "cu2hip/spread.hpp"
#define ATTEMPT "cu2hip_try"

// What parts new text from the statement at `offset`: a line of its own, if that has one.
static const char* gap_before(const File* file, size_t offset) {
  Position position = position_at(file, offset);
  Slice indent = {file->text.data + offset - (position.column - 1), position.column - 1};
  return trim(indent).size ? " " : format("%s%.*s", line_ending(file), SLICE_ARGS(indent));
}

static void wrap_span(Change* change, const File* file, Span span, const char* opening,
                      const char* closing) {
  wrap_bytes(change, file, span.start, span.end, opening, closing);
}

static bool is_block(const File* file, Span span) {
  TokenRange range = tokens_of(file, span);
  return token_is(file, range.first, "{") && closing_bracket(file, range.first) == range.end - 1;
}

static void wrap_in_braces(Change* change, const File* file, Span span, const char* before,
                           const char* after) {
  bool has_braces = is_block(file, span);
  wrap_span(change, file, span, format("%s%s", before, has_braces ? "" : "{ "),
            format("%s%s", has_braces ? "" : " }", after));
}

static void begin_block_with(Change* change, const File* file, Span block, const char* statement) {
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

static void write_pin(Change* change, const File* file, const Remedy* remedy) {
  Span span = remedy->span;
  if (remedy->kind == REMEDY_PIN_START && is_block(file, span)) {
    begin_block_with(change, file, span, "cu2hip::pin();");
  } else if (remedy->kind == REMEDY_PIN_START) {
    wrap_span(change, file, span, "{ cu2hip::pin(); ", " }");
  } else if (remedy->needs_braces) {
    wrap_span(change, file, span, "{ ", " cu2hip::pin(); }");
  } else {
    wrap_span(change, file, span, "", format("%scu2hip::pin();", gap_before(file, span.start)));
  }
}

static void remove_else(Change* change, const File* file, const Remedy* remedy, const char* text) {
  size_t word = token_from(file, remedy->sides.body.end);
  size_t gap = token_offset(file, word) - remedy->sides.body.end;
  bool is_blank = strspn(file->text.data + remedy->sides.body.end, " \t") == gap;
  size_t start = is_blank ? remedy->sides.body.end : token_offset(file, word);
  replace_bytes(change, file, start, token_end(file, word) - start, text);
}

static void write_ordering(Change* change, const File* file, const Remedy* remedy) {
  size_t keyword = token_from(file, remedy->span.start);
  size_t close = closing_bracket(file, keyword + 1);
  Span body = remedy->sides.body;
  if (remedy->needs_braces) wrap_span(change, file, remedy->span, "{ ", " }");
  bool has_comma = split_arguments(file, keyword + 1).count > 1;
  replace_token(change, file, close, has_comma ? "), [&]" : ", [&]");
  const char* helper = "if (!cu2hip::go_first(";
  if (remedy->kind != REMEDY_GO_FIRST) {
    helper = remedy->kind == REMEDY_MEET ? "cu2hip::meet(" : "cu2hip::else_first(";
    for (size_t i = 0; i < 2 && remedy->kind == REMEDY_MEET; i++)
      insert_suffix(change, file, remedy->sides.syncs[i], " }, [&] {");
    wrap_in_braces(change, file, body, "", ",");
    remove_else(change, file, remedy, " [&]");
    wrap_in_braces(change, file, remedy->sides.otherwise, "", ");");
  } else if (remedy->sides.jump) {
    helper = "if (cu2hip::go_first(";
    wrap_span(change, file, (Span){remedy->sides.jump, body.end - 1},
              format("})) {%s", gap_before(file, remedy->sides.jump)), "");
  } else {
    wrap_in_braces(change, file, body, "", "))");
    remove_else(change, file, remedy, "");
  }
  replace_tokens(change, file, (TokenRange){keyword, keyword + 2},
                 format("%s%s", helper, has_comma ? "(" : ""));
}

static void write_with_lock(Change* change, const File* file, const Remedy* remedy) {
  size_t keyword = token_from(file, remedy->span.start);
  size_t close = closing_bracket(file, keyword + 1);
  Span body = remedy->sides.body;
  TokenRange pause = tokens_of(file, body);
  bool is_empty =
      pause.end - pause.first == (is_block(file, body) ? 2 : token_is(file, pause.first, ";"));
  Slice between = {file->text.data + token_end(file, close), body.end - token_end(file, close)};
  if (is_empty && !slice_contains(between, "/")) {
    replace_tokens(change, file, (TokenRange){keyword, keyword + 2},
                   "cu2hip::with_lock([&] { return !(");
    replace_bytes(change, file, token_end(file, close), between.size, "; }, [&] {");
  } else {
    replace_token(change, file, keyword, "cu2hip::with_lock([&] { if");
    wrap_span(change, file, body, "{ ", " return false; } return true; }, [&] {");
  }
  wrap_span(change, file, remedy->span, "", format("%s});", gap_before(file, remedy->span.start)));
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
  for (const Remedy* other = first; other < remedy; other++) {
    if (other->kind == REMEDY_ATTEMPT && rewriter->is_applied[other - first] &&
        other->attempt.function.file == remedy->attempt.function.file &&
        other->attempt.function.offset == remedy->attempt.function.offset)
      return true;
  }
  return false;
}

static void write_attempt(const Rewriter* rewriter, Change* change, const File* file,
                          const Remedy* remedy) {
  if (!lets_give_up_already(rewriter, remedy))
    let_give_up(change, rewriter->tree->files.items[remedy->attempt.function.file], remedy);
  Span call = remedy->attempt.call;
  add_argument(change, file, tokens_of(file, call).end - 2, ATTEMPT);
  wrap_span(change, file, call, "[&](cu2hip::attempt " ATTEMPT ") { ", " }, [&] {");
  wrap_span(change, file, remedy->span, "cu2hip::with_lock(",
            format("%s});", gap_before(file, call.start)));
}

static void write_turns(Change* change, const File* file, const Remedy* remedy) {
  const char* result = remedy->turns.result;
  bool gives_value = result && !equal(result, "void");
  const char* lanes =
      remedy->turns.lanes > 1 && !remedy->turns.tile ? format("<%u>", remedy->turns.lanes) : "";
  const char* gap = gap_before(file, remedy->span.start);
  wrap_span(change, file, remedy->span,
            format("%scu2hip::%s%s(%s[&]%s {%s", gives_value ? "return " : "",
                   remedy->turns.is_reversed ? "in_reverse_turns" : "in_turns", lanes,
                   remedy->turns.tile ? format("%s, ", remedy->turns.tile) : "",
                   gives_value && *result ? format("() -> %s", result) : "", gap),
            format("%s});", gap));
}

static void write_spread(Change* change, const Tree* tree, const Remedy* remedy) {
  const File* file = tree->files.items[remedy->file];
  begin_block_with(change, file, remedy->span, "CU2HIP_SPREAD_KERNEL;");
  size_t open = token_from(file, remedy->span.start);
  for (size_t i = scope_of(file, open + 1)->head; i < open; i++) {
    if (token_is(file, i, "__launch_bounds__"))
      wrap_tokens(change, file, split_arguments(file, i + 1).items[0], "cu2hip::spread::bound(",
                  ")");
  }
  EACH(reader, remedy->spread.readers) {
    begin_block_with(change, tree->files.items[reader->file], reader->span,
                     "CU2HIP_SPREAD_INDICES;");
    need_header(change, tree->files.items[reader->file], SPREAD_HEADER);
  }
  EACH(size, remedy->spread.sizes) {
    wrap_span(change, tree->files.items[size->file], size->span, "cu2hip::spread::block(", ")");
    need_header(change, tree->files.items[size->file], SPREAD_HEADER);
  }
}

// Another branch of an #if may jump, or end outside the span.
static bool has_unsafe_conditional(const File* file, const Remedy* remedy) {
  TokenRange range = tokens_of(file, remedy->span);
  long depth = 0;
  bool may_jump = false;
  for (size_t i = range.first; i < range.end && depth >= 0; i++) {
    const Directive* line = directive_of(file, i);
    may_jump |= depth && token_in(file, i, "return break continue goto");
    if (!line || line->first != i) continue;
    if (!depth && slice_starts_with(line->name, "el")) return true;
    depth += slice_starts_with(line->name, "if") - slice_is(line->name, "endif");
  }
  bool holds_end = remedy->kind == REMEDY_TURNS && remedy->turns.result;
  return depth || (may_jump && !holds_end && remedy->kind >= REMEDY_GO_FIRST &&
                   remedy->kind <= REMEDY_MERGE);
}

static bool is_marked(const Tree* tree, CodePlace place) {
  const File* file = tree->files.items[place.file];
  return comments_about(file, position_at(file, place.offset).line, MARKER).count;
}

static ObstacleKind apply_remedy(Rewriter* rewriter, const Remedy* remedy) {
  const File* file = rewriter->tree->files.items[remedy->file];
  if (rewriter->options->no_progress_rewrites) return OBSTACLE_OPTION;
  if (is_marked(rewriter->tree, (CodePlace){remedy->file, remedy->span.start}))
    return OBSTACLE_MARKER;
  if (has_unsafe_conditional(file, remedy)) return OBSTACLE_NO_STATEMENTS;
  Change* change =
      begin_change(rewriter->editor, "lets lanes that share a program counter advance");
  switch (remedy->kind) {
    case REMEDY_MERGE:
      if (!write_merged_call(rewriter, change, file, remedy)) return OBSTACLE_UNLIKE_CALLS;
      return commit_change(change) ? OBSTACLE_NONE : OBSTACLE_EDIT;
    case REMEDY_PIN_START:
    case REMEDY_PIN_AFTER: write_pin(change, file, remedy); break;
    case REMEDY_GO_FIRST:
    case REMEDY_MEET:
    case REMEDY_ELSE_FIRST: write_ordering(change, file, remedy); break;
    case REMEDY_WITH_LOCK: write_with_lock(change, file, remedy); break;
    case REMEDY_ATTEMPT: write_attempt(rewriter, change, file, remedy); break;
    case REMEDY_TURNS: write_turns(change, file, remedy); break;
    case REMEDY_SPREAD: write_spread(change, rewriter->tree, remedy); break;
  }
  need_header(change, file, remedy->kind == REMEDY_SPREAD ? SPREAD_HEADER : PROGRESS_HEADER);
  return commit_change(change) ? OBSTACLE_NONE : OBSTACLE_EDIT;
}

static void apply_remedies(Rewriter* rewriter, bool merges) {
  const Facts* facts = rewriter->facts;
  bool* is_wanted = allocate(facts->remedies.count);
  EACH(hazard, facts->hazards) {
    bool is_off = hazard->mending.remedies.count && is_marked(rewriter->tree, hazard->place);
    EACH(index, hazard->mending.remedies) {
      is_wanted[*index] = true;
      if (is_off) rewriter->remedies[*index] = (Obstacle){OBSTACLE_MARKER, hazard->place};
    }
  }
  for (size_t i = 0; i < facts->remedies.count; i++) {
    const Remedy* remedy = &facts->remedies.items[i];
    if (is_wanted[i] && (remedy->kind == REMEDY_MERGE) == merges && !rewriter->remedies[i].kind) {
      rewriter->remedies[i] =
          (Obstacle){apply_remedy(rewriter, remedy), {remedy->file, remedy->span.start}};
      rewriter->is_applied[i] = !rewriter->remedies[i].kind;
    }
  }
}

void rewrite_merged_calls(Rewriter* rewriter) { apply_remedies(rewriter, true); }
void rewrite_for_progress(Rewriter* rewriter) { apply_remedies(rewriter, false); }
