// Counts of what each kernel executed, and the verdict on the process, for --stats.
#pragma once
#include "sim/isa/instruction.h"

// Returns the kernel's counters, one for each kind of instruction.
uint64_t* count_launch(Kernel* kernel, uint64_t waves);
