// LLVM's disassembler, which is all that the simulator knows of instruction encodings.
#pragma once
#include "sim/code/code_object.h"

enum { LONGEST_INSTRUCTION_TEXT = 256 };

// Returns the instruction's size in bytes, or 0 if the bytes at the address are none.
size_t disassemble(const CodeObject* code, unsigned lanes, uint64_t address,
                   char text[LONGEST_INSTRUCTION_TEXT]);
