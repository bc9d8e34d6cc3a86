// Prints what a kernel passed to printf.
#pragma once
#include <stddef.h>
#include <stdint.h>

// The words are a choice of stream, the format, and the arguments; a string fills whole words.
// Returns what printf would.
int print_for_device(const uint64_t* words, size_t count);
