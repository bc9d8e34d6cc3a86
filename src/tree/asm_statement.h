// Reads an `asm` statement from tokens, so that macro bodies and inactive branches are read too.
#pragma once
#include "tree/tokens.h"

typedef struct {
  const char* constraint;
  TokenRange expression;  // with its parentheses
} AsmOperand;

typedef struct {
  size_t keyword;
  size_t close;      // the last parenthesis
  const char* text;  // the strings joined, with UNKNOWN_TEXT for each part that is not known
  VECTOR(AsmOperand) operands;
  size_t output_count;
  bool is_volatile;
  bool clobbers_memory;
  const char* obstacle;  // why the statement could not be read in full, or NULL
} AsmStatement;

#define ASM_KEYWORDS "asm __asm __asm__"
#define UNKNOWN_TEXT "..."

// The tree's object-like macros by name, for those that stand for strings.
Map find_object_macros(const Tree* tree);
// False if no `asm (...)` starts at the token.
bool read_asm_statement(const File* file, size_t token, const Map* macros, AsmStatement* statement);
// Whether the token is in a function-like macro that has a parameter of that name.
bool has_macro_parameter(const File* file, size_t token, Slice name);
