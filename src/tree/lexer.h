// Finds where each token of C++17 ends, as clang's raw lexer does. libclang takes several times as
// long to hand its tokens over; tests/unit/lexer_test.c checks that the two agree.
#pragma once
#include "model/tree.h"

typedef struct {
  const char* start;
  const char* end;
  TokenKind kind;    // TOKEN_END after the last one
  bool starts_line;  // a line break, not spliced, lies between it and what came before
} Lexeme;

// The first token or comment at or after `text`, which is NUL-terminated. Keywords are TOKEN_WORD.
Lexeme next_lexeme(const char* text);
