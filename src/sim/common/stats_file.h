// The file of --stats. The launcher starts it, and each simulated process adds to it.
#pragma once
#include <jansson.h>
#include <stdint.h>

// Stops with status 2, changing nothing, if the file holds anything but earlier statistics.
void start_stats_file(const char* path, uint64_t seed);
// Adds up rows that have the same "symbol" and "gpu". Takes over both; `verdict` may be NULL.
void add_to_stats_file(const char* path, json_t* kernels, json_t* verdict);
