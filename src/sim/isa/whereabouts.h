// Words for lanes, places in the code and places in memory, and the messages that end a run.
#pragma once
#include <stdio.h>

#include "sim/isa/wave.h"

// "lane 3" or "lanes 0-2, 4-63"
void print_lanes(FILE* out, uint64_t lanes);
// "block (1,0,0), wave 2 (threads 128-191)"
void print_wave(FILE* out, const Wave* wave);
// One line for each function, from the instruction outwards. `stack` may be NULL.
void print_place(FILE* out, const Instruction* instruction, const CallStack* stack);
// "byte 8 of the 64 bytes from hipMalloc"
void print_address(FILE* out, const Wave* wave, uint64_t address);
// Says to build with -g, if a place was printed that had no source line.
void print_debug_hint(FILE* out);

// `what` continues "lane 3 of ...", as in "executed a trap". `address` may be NULL.
_Noreturn void stop_wave(Status status, const Wave* wave, const Instruction* instruction,
                         uint64_t lanes, const uint64_t* address, const char* what);
