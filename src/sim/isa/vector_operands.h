// Moves values between a wave's registers and the form that operations compute in.
#pragma once
#include "sim/isa/vector_operations.h"

// For an operand that is not direct. Fills `lanes`.
void gather_source(const Wave* wave, const Operand* source, unsigned halves, Lanes* lanes);
// May change `lanes`.
void scatter_result(Wave* wave, const Operand* target, unsigned halves, uint64_t active,
                    Lanes* lanes);
uint64_t mask_of_flags(const Row flags, unsigned halves);
