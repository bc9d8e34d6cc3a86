// An instruction's text, taken apart. Decoders take the modifiers that they understand, and an
// instruction with one left over is not executed.
#pragma once
#include "sim/isa/instruction.h"

enum { MOST_OPERANDS = 8, MOST_MODIFIERS = 12 };

typedef struct {
  const char* name;
  const char* value;  // "" if it has none
  bool is_taken;
} Modifier;

typedef struct {
  char* mnemonic;  // without the suffix for its encoding
  Operand operands[MOST_OPERANDS];
  unsigned operand_count;
  Modifier modifiers[MOST_MODIFIERS];
  unsigned modifier_count;
  uint16_t immediate;  // the low bits of the encoding, where the text has a symbolic form
  const Gpu* gpu;
  unsigned lanes;
} Syntax;

// Cuts `text` up, and points into it.
bool parse_syntax(char* text, Syntax* syntax);

// The modifier's value, or NULL if it is absent.
const char* take_modifier(Syntax* syntax, const char* name);
long take_number(Syntax* syntax, const char* name, long otherwise);
// Reads "[1,0,2]", and returns how many numbers there were.
unsigned take_list(Syntax* syntax, const char* name, uint8_t numbers[8]);
void take_all_modifiers(Syntax* syntax);
bool all_modifiers_taken(const Syntax* syntax);

// Gives a source its type, which decides the bits of a constant.
Operand typed_source(Operand operand, Type type);
Operand scalar_register(unsigned index, unsigned registers);
