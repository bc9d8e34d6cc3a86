// Replaces inline PTX by calls to the runtime, or reports it. Other assembly is left alone. The
// operands' expressions are not touched, since later steps rewrite the names in them.
#include "base/escape.h"
#include "rewrite/ptx/lower.h"
#include "rewrite/steps.h"
#include "tree/asm_statement.h"
#include "tree/words.h"

#define REASON "AMD GPUs do not run PTX"

static bool has_nvidia_constraint(const AsmStatement* statement) {
  EACH(operand, statement->operands) {
    if (word_in(operand->constraint + strspn(operand->constraint, "=+&"), "h l f d")) return true;
  }
  return false;
}

// Where the spelling does not decide, the place does: device code in CUDA holds nothing but PTX.
static bool is_ptx(const File* file, const AsmStatement* statement) {
  PtxProgram program = parse_ptx(statement->text);
  if (is_amd_assembly(&program)) return false;
  if (is_surely_ptx(&program)) return true;
  const Scope* scope = scope_of(file, statement->keyword);
  bool only_on_device = scope->on_device && !scope->on_host;
  if (!program.count) return only_on_device && has_nvidia_constraint(statement);
  if (only_on_device) return !is_word(file, token_before(file, statement->keyword));
  bool may_be_on_device =
      scope->on_device || (directive_of(file, statement->keyword) && file->has_device_code);
  return may_be_on_device && starts_with(program.items[0].text, UNKNOWN_TEXT);
}

// Whether the macro around the statement would substitute a word of its translation.
static bool is_captured_by_macro(const File* file, size_t token, const char* code) {
  for (const char* at = code; *at;) {
    Slice word = {at, 0};
    while (is_word_character(at[word.size])) word.size++;
    if (word.size && has_macro_parameter(file, token, word)) return true;
    at += word.size ? word.size : 1;
  }
  return false;
}

// The bytes between a token and the next, if they are all blanks.
static size_t blanks_after(const File* file, size_t token) {
  size_t gap = token_offset(file, token + 1) - token_end(file, token);
  return strspn(file->text.data + token_end(file, token), " \t") >= gap ? gap : 0;
}

// Puts `text` for the tokens. Comments stay, as do line breaks, even those inside a string.
static void replace_keeping_lines(Change* change, const File* file, TokenRange range,
                                  const char* text) {
  for (size_t i = range.first; i < range.end; i++) {
    Buffer replacement = {0};
    append(&replacement, i == range.first ? text : "");
    Slice token = token_text(file, i);
    for (size_t at = 0; at < token.size; at++) {
      if (token.data[at] == '\n')
        append_format(&replacement, "%s%s", directive_of(file, i) ? "\\" : "", line_ending(file));
    }
    replace_bytes(change, file, token_offset(file, i), token.size + blanks_after(file, i),
                  buffer_text(&replacement));
  }
}

// The statement's last parenthesis closes the call.
static void replace_statement(Editor* editor, const File* file, const AsmStatement* statement,
                              const char* lambda) {
  Change* change = begin_change(editor, REASON);
  size_t first = statement->keyword;
  const char* text = format("(void)(%s)(", lambda);
  EACH(operand, statement->operands) {
    replace_keeping_lines(change, file, (TokenRange){first, operand->expression.first}, text);
    first = operand->expression.end;
    text = "";
    replace_bytes(change, file, token_end(file, first - 1), blanks_after(file, first - 1),
                  operand == &LAST(statement->operands) ? "" : ", ");
  }
  replace_keeping_lines(change, file, (TokenRange){first, statement->close}, text);
  need_header(change, file, "cu2hip/ptx.hpp");
  commit_change(change);
}

static void report(Rewriter* rewriter, const File* file, size_t token, const char* ptx,
                   const char* advice) {
  const char* quoted = printable(format("%.200s", copy_slice(trim(slice_of(ptx)))));
  report_untranslated(rewriter, file, token, format("the PTX `%s`", quoted), advice);
}

static void rewrite_statement(Rewriter* rewriter, const File* file, const AsmStatement* statement) {
  if (statement->obstacle) {
    report(rewriter, file, statement->keyword, statement->text, statement->obstacle);
    return;
  }
  PtxInterface interface = {.output_count = statement->output_count,
                            .is_volatile = statement->is_volatile,
                            .clobbers_memory = statement->clobbers_memory};
  EACH(operand, statement->operands) PUSH(interface.constraints, operand->constraint);
  PtxTranslation translation = translate_ptx(statement->text, &interface);
  if (!translation.lambda) {
    report(rewriter, file, statement->keyword, translation.unsupported, "write it in C++");
  } else if (is_captured_by_macro(file, statement->keyword, translation.lambda)) {
    report(rewriter, file, statement->keyword, statement->text,
           "a parameter of this macro has a name that the translation needs");
  } else {
    replace_statement(rewriter->editor, file, statement, translation.lambda);
  }
}

void rewrite_ptx(Rewriter* rewriter) {
  Map macros = find_object_macros(rewriter->tree);
  EACH(file, rewriter->tree->files) {
    EACH_WORD(i, *file, .among = ASM_KEYWORDS, .keys_of = &macros) {
      AsmStatement statement;
      if (read_asm_statement(*file, i, &macros, &statement) && is_ptx(*file, &statement))
        rewrite_statement(rewriter, *file, &statement);
    }
  }
}
