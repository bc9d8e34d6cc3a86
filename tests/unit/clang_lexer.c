// libclang tokenizes only files that it has parsed. To keep the text away from the parser, it is
// wrapped in a raw string inside `#if 0`. Tokenizing then starts inside that string.
#include "clang_lexer.h"

#include <clang-c/Index.h>

#include "tree/tokenize.h"
#include "tree/tokens.h"

#define NAME "/wrapped.cpp"
#define OPEN "#if 0\nR\"cu2hip_7f3a91c4(\n"
#define CLOSE ";\n/**/\n)cu2hip_7f3a91c4\"\n#endif\n"

typedef VECTOR(Token) Tokens;

static size_t offset_in(const char* text, CXSourceLocation location) {
  unsigned offset = 0;
  clang_getFileLocation(location, NULL, NULL, NULL, &offset);
  return strnlen(text, offset - strlen(OPEN));
}

// Clang counts a splice that comes right before a token as part of it.
static size_t past_splices(const char* text, size_t offset) {
  if (text[offset] != '\\') return offset;
  size_t end = offset + 1 + strspn(text + offset + 1, " \t\f\v");
  if (starts_with(text + end, "\r\n") || starts_with(text + end, "\n\r")) end++;
  return text[end] == '\n' || text[end] == '\r' ? past_splices(text, end + 1) : offset;
}

static Tokens clang_tokens(const char* text) {
  static const TokenKind kinds[] = {[CXToken_Punctuation] = TOKEN_PUNCTUATION,
                                    [CXToken_Keyword] = TOKEN_KEYWORD,
                                    [CXToken_Identifier] = TOKEN_WORD,
                                    [CXToken_Literal] = TOKEN_LITERAL,
                                    [CXToken_Comment] = TOKEN_COMMENT};
  const char* wrapped = format(OPEN "%s" CLOSE, text);
  const char* const flags[] = {"-std=c++17", "-nostdinc", "-undef", "-w"};
  CXIndex index = clang_createIndex(0, 0);
  CXTranslationUnit unit =
      clang_parseTranslationUnit(index, NAME, flags, (int)COUNT(flags),
                                 &(struct CXUnsavedFile){NAME, wrapped, strlen(wrapped)}, 1,
                                 CXTranslationUnit_SingleFileParse);
  CXFile file = clang_getFile(unit, NAME);
  CXSourceLocation first = clang_getLocationForOffset(unit, file, strlen(OPEN));
  CXSourceLocation last =
      clang_getLocationForOffset(unit, file, (unsigned)(strlen(OPEN) + strlen(text)));
  CXToken* found = NULL;
  unsigned count = 0;
  clang_tokenize(unit, clang_getRange(first, last), &found, &count);
  Tokens tokens = {0};
  for (unsigned i = 0; i < count; i++) {
    CXSourceRange extent = clang_getTokenExtent(unit, found[i]);
    size_t start = past_splices(text, offset_in(text, clang_getRangeStart(extent)));
    size_t end = offset_in(text, clang_getRangeEnd(extent));
    if (start >= end) continue;
    PUSH(tokens, (Token){.offset = (uint32_t)start,
                         .size = (uint32_t)(end - start),
                         .kind = kinds[clang_getTokenKind(found[i])]});
  }
  clang_disposeTokens(unit, found, count);
  clang_disposeTranslationUnit(unit);
  clang_disposeIndex(index);
  return tokens;
}

static int by_offset(const void* left, const void* right) {
  return compare_numbers(((const Token*)left)->offset, ((const Token*)right)->offset);
}

static Tokens our_tokens(const char* text) {
  File file = {.text = slice_of(text)};
  FilesToFill files = {0};
  PUSH(files, &file);
  tokenize_files(&files);
  Tokens tokens = {0};
  EACH(token, file.tokens) PUSH(tokens, *token);
  EACH(comment, file.comments) PUSH(tokens, *comment);
  SORT(tokens, by_offset);
  return tokens;
}

// Clang has hundreds of builtins as keywords, and knows a keyword that a splice cuts in two.
static bool is_obscure_keyword(const char* text, Token token) {
  Slice word = {text + token.offset, token.size};
  return token.kind == TOKEN_KEYWORD && (*word.data == '_' || slice_contains(word, "\\"));
}

static const char* describe(const char* text, const Tokens* tokens, size_t index) {
  if (index >= tokens->count) return "nothing";
  Token token = tokens->items[index];
  return format("'%.*s' of kind %d at byte %u", (int)token.size, text + token.offset, token.kind,
                token.offset);
}

const char* difference_from_clang(const char* text) {
  Tokens ours = our_tokens(text);
  Tokens theirs = clang_tokens(text);
  for (size_t i = 0; i < ours.count || i < theirs.count; i++) {
    if (i < ours.count && i < theirs.count && is_obscure_keyword(text, theirs.items[i]) &&
        ours.items[i].kind == TOKEN_WORD) {
      theirs.items[i].kind = TOKEN_WORD;
    }
    if (!equal(describe(text, &ours, i), describe(text, &theirs, i)))
      return format("we read %s, and clang %s", describe(text, &ours, i),
                    describe(text, &theirs, i));
  }
  return NULL;
}
