// Splits PTX into instructions. It accepts any text: what an instruction means is decided later.
#pragma once
#include "base/text.h"

typedef struct {
  const char* text;    // on one line, for messages
  const char* opcode;  // "ld"; also "{", "}", ".reg", or "" after a predicate
  Strings qualifiers;  // without their dots
  Strings operands;    // without blanks
} PtxInstruction;
typedef VECTOR(PtxInstruction) PtxProgram;

PtxProgram parse_ptx(const char* text);
// The comma-separated parts that are outside any braces or brackets.
Strings split_ptx_operands(Slice text);
// Whether an instruction is spelled as only PTX spells it.
bool is_surely_ptx(const PtxProgram* program);
// Whether an instruction is spelled as AMD's are.
bool is_amd_assembly(const PtxProgram* program);
