#include "tree/asm_statement.h"

#include <ctype.h>
#include <stdlib.h>

// `file` is NULL for a name with differing definitions, since the build chooses between them.
typedef struct {
  const File* file;
  TokenRange body;
} ObjectMacro;

typedef struct {
  const Map* macros;
  Buffer text;
  unsigned expansions;
  bool incomplete;
} StringReader;

#define QUALIFIERS "volatile __volatile __volatile__ inline"

enum { MOST_EXPANSIONS = 64 };
enum { SECTION_OUTPUTS = 1, SECTION_INPUTS, SECTION_CLOBBERS };

static void note_macro(Map* macros, const File* file, const Directive* directive) {
  size_t name = directive->first + 2;
  TokenRange body = {macro_body_start(file, directive), directive->end};
  ObjectMacro* known = map_get(macros, token_text(file, name));
  if (!known) {
    known = map_get_or_new(macros, token_text(file, name), sizeof(ObjectMacro));
    *known = (ObjectMacro){body.first == name + 1 ? file : NULL, body};
  } else if (known->file &&
             !slices_equal(range_text(known->file, known->body), range_text(file, body))) {
    known->file = NULL;
  }
}

Map find_object_macros(const Tree* tree) {
  Map macros = {0};
  EACH(file, tree->files) {
    EACH(directive, (*file)->directives) {
      if (slice_is(directive->name, "define")) note_macro(&macros, *file, directive);
    }
  }
  return macros;
}

bool has_macro_parameter(const File* file, size_t token, Slice name) {
  const Directive* directive = directive_of(file, token);
  size_t body = directive ? macro_body_start(file, directive) : 0;
  for (size_t i = directive ? directive->first + 3 : 0; i < body; i++) {
    if (slices_equal(token_text(file, i), name)) return true;
  }
  return false;
}

// Appends what follows a backslash, and returns the rest of the literal.
static const char* append_escape(Buffer* text, const char* at) {
  if (*at == '\r' || *at == '\n') return at + 1 + starts_with(at, "\r\n");
  if (*at == 'x' || isdigit((unsigned char)*at)) {
    bool hexadecimal = *at == 'x';
    const char* digits = format("%.3s", at + hexadecimal);
    char* end = NULL;
    long code = strtol(digits, &end, hexadecimal ? 16 : 8);
    append_char(text, (char)(code > 0 && code < 128 ? code : '?'));
    return at + hexadecimal + (end - digits);
  }
  if (!*at) return at;
  append_char(text, (char)(*at == 'n' ? '\n' : strchr("trvf", *at) ? ' ' : *at));
  return at + 1;
}

static bool append_literal(Buffer* text, Slice token) {
  const char* at = copy_slice(token);
  at += strspn(at, "\\\r\n");
  const char* open = starts_with(at, "R\"") ? strchr(at, '(') : NULL;
  const char* close = open ? strrchr(open, ')') : NULL;
  if (close) {
    append_slice(text, (Slice){open + 1, (size_t)(close - open - 1)});
    return true;
  }
  if (*at++ != '"') return false;
  while (*at && *at != '"') {
    if (*at == '\\') {
      at = append_escape(text, at + 1);
    } else {
      append_char(text, *at++);
    }
  }
  return true;
}

// NOLINTNEXTLINE(misc-no-recursion): MOST_EXPANSIONS bounds it.
static void read_strings(StringReader* reader, const File* file, TokenRange range) {
  for (size_t i = range.first; i < range.end; i = token_after(file, i)) {
    Slice token = token_text(file, i);
    if (append_literal(&reader->text, token)) continue;
    const ObjectMacro* macro = map_get(reader->macros, token);
    if (macro && macro->file && !has_macro_parameter(file, i, token) &&
        reader->expansions++ < MOST_EXPANSIONS) {
      read_strings(reader, macro->file, macro->body);
      continue;
    }
    reader->incomplete = true;
    if (!ends_with(buffer_text(&reader->text), UNKNOWN_TEXT)) append(&reader->text, UNKNOWN_TEXT);
  }
}

static const char* string_of(const File* file, TokenRange range, const Map* macros,
                             AsmStatement* statement) {
  StringReader reader = {.macros = macros};
  read_strings(&reader, file, range);
  if (reader.incomplete) statement->obstacle = "macros assemble its text";
  return buffer_text(&reader.text);
}

static size_t next_of(const File* file, size_t token, size_t end, const char* words) {
  while (token < end && !token_in(file, token, words)) token++;
  return token;
}

// Reads one operand or clobber, and returns the token after it.
static size_t read_item(const File* file, size_t first, size_t section, const Map* macros,
                        AsmStatement* statement) {
  size_t stop = next_of(file, first, statement->close, "( , : ::");
  const char* text = string_of(file, (TokenRange){first, stop}, macros, statement);
  size_t close = token_is(file, stop, "(") ? closing_bracket(file, stop) : NO_TOKEN;
  if (section == SECTION_CLOBBERS && stop > first) {
    statement->clobbers_memory |= equal(text, "memory");
    return stop;
  }
  if (section >= SECTION_CLOBBERS || close >= statement->close) {
    statement->obstacle = "its operands could not be read";
    return statement->close;
  }
  PUSH(statement->operands, (AsmOperand){text, {stop, close + 1}});
  statement->output_count += section == SECTION_OUTPUTS;
  return close + 1;
}

// Also a macro such as `#define ASM asm volatile`, whose qualifiers are taken to include volatile.
static bool starts_statement(const File* file, size_t token, const Map* macros) {
  if (token_in(file, token, ASM_KEYWORDS)) return true;
  const ObjectMacro* macro = is_word(file, token) ? map_get(macros, token_text(file, token)) : NULL;
  return macro && macro->file && macro->body.first < macro->body.end &&
         token_in(macro->file, macro->body.first, ASM_KEYWORDS) &&
         token_in(macro->file, macro->body.end - 1, ASM_KEYWORDS " " QUALIFIERS);
}

bool read_asm_statement(const File* file, size_t token, const Map* macros,
                        AsmStatement* statement) {
  if (!starts_statement(file, token, macros) || !is_code(file, token)) return false;
  if (is_macro_being_defined(file, token)) return false;
  *statement =
      (AsmStatement){.keyword = token, .is_volatile = !token_in(file, token, ASM_KEYWORDS)};
  size_t open = token_after(file, token);
  // A macro here can only stand for a qualifier, and volatile is the safe guess.
  for (; is_word(file, open) || token_in(file, open, QUALIFIERS); open = token_after(file, open)) {
    statement->is_volatile = true;
  }
  statement->close = token_is(file, open, "(") ? closing_bracket(file, open) : NO_TOKEN;
  if (statement->close == NO_TOKEN) return false;
  size_t at = next_of(file, open + 1, statement->close, ": ::");
  statement->text = string_of(file, (TokenRange){token_after(file, open), at}, macros, statement);
  for (size_t section = 0; at < statement->close;) {
    if (token_in(file, at, ": ::")) section += token_text(file, at).size;
    at = token_in(file, at, ": :: ,") ? at + 1 : read_item(file, at, section, macros, statement);
  }
  for (size_t i = token; i < statement->close; i++) {
    if (directive_of(file, i) != directive_of(file, token))
      statement->obstacle = "a preprocessor line divides it";
  }
  return true;
}
