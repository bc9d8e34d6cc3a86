// What every part of the simulator uses: ending the run, memory, words and seeded numbers.
#pragma once
#include <stdbool.h>
#include <stddef.h>
#include <stdint.h>

#define COUNT(array) (sizeof(array) / sizeof((array)[0]))
#define PRINTF_LIKE(at) __attribute__((format(printf, at, (at) + 1)))

typedef enum {
  STATUS_USAGE = 2,
  STATUS_HANG = 120,
  STATUS_FAULT = 121,
  STATUS_UNSUPPORTED = 122,
} Status;

// Prints the message after what the program has printed so far, and ends the process without
// running its exit handlers, which would call HIP again.
_Noreturn void stop(Status status, const char* message, ...) PRINTF_LIKE(2);
void call_before_stop(void (*function)(Status status, const char* message));

// These stop when memory runs out. The caller frees the result.
void* zeroed(size_t size) __attribute__((returns_nonnull));
void* resized(void* memory, size_t size) __attribute__((returns_nonnull));
char* formatted(const char* text, ...) PRINTF_LIKE(1) __attribute__((returns_nonnull));

#define NEW(type) ((type*)zeroed(sizeof(type)))

// Whether `word` is one of `words`, which spaces separate.
bool is_one_of(const char* word, const char* words);
// Moves `*text` past the prefix, if it has it.
bool skip_prefix(const char** text, const char* prefix);
// Shortens `text` by the suffix, if it has it.
bool cut_suffix(char* text, const char* suffix);

static inline uint64_t smaller(uint64_t a, uint64_t b) { return a < b ? a : b; }
static inline uint64_t larger(uint64_t a, uint64_t b) { return a > b ? a : b; }
static inline uint64_t rounded_up(uint64_t size, uint64_t unit) {
  return (size + unit - 1) / unit * unit;
}

// SplitMix64, so that a seed gives the same run with every C library.
static inline uint64_t scrambled(uint64_t value) {
  value = (value ^ value >> 30) * 0xbf58476d1ce4e5b9;
  value = (value ^ value >> 27) * 0x94d049bb133111eb;
  return value ^ value >> 31;
}

static inline uint64_t next_random(uint64_t* state) {
  return scrambled(*state += 0x9e3779b97f4a7c15);
}

static inline uint32_t random_below(uint64_t* state, uint32_t limit) {
  return (uint32_t)((next_random(state) >> 32) * limit >> 32);
}

void fill_with_garbage(void* memory, size_t size, uint64_t* random);
