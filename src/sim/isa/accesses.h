// The actions of memory instructions.
#pragma once
#include "sim/isa/wave.h"

void load_scalars(Wave* wave, Instruction* instruction);
void load_words(Wave* wave, Instruction* instruction);
void store_words(Wave* wave, Instruction* instruction);
// Of one or two bytes.
void load_part(Wave* wave, Instruction* instruction);
void store_part(Wave* wave, Instruction* instruction);
