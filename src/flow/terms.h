// What is known of a value: an unknown plus a constant, or a comparison of such a sum with zero.
//
// An unknown is a 64-bit hash of how it was made, so two terms with one symbol have one unknown.
// Symbols add and scale as their unknowns do, which makes `base + 4 * i - base` come out as `4 *
// i`.
#pragma once
#include "flow/ir.h"

typedef enum { AS_NUMBER, IS_ZERO, NOT_ZERO, IS_NEGATIVE, NOT_NEGATIVE } Form;

// Where a value came from. Each passes to whatever is computed from it.
typedef enum {
  FROM_MEMORY = 1,
  FROM_THREAD = 2,  // from the thread's index, and not by way of memory
  FROM_CLOCK = 4,
  BITS_FORCED = 8,  // from memory, with some bits then set or cleared
  MAY_AGREE = 16,   // lanes differ in how they got it, yet often hold one value
  FROM_BALLOT = 32,
  FROM_BLOCK = 64,  // from the block's index
} Taint;

typedef struct {
  uint64_t symbol;  // 0 for a constant
  int64_t offset;
  uint8_t form;
  uint8_t zero_bits;  // the unknown is a multiple of 2 to this power
  bool natural;       // the unknown is not negative
  uint8_t taints;
} Term;

uint64_t mix(uint64_t left, uint64_t right);
uint64_t term_hash(Term term);

static inline Term constant_term(int64_t number) { return (Term){.offset = number}; }
static inline Term unknown_term(uint64_t hash, unsigned taints) {
  return (Term){.symbol = hash | 1, .taints = (uint8_t)taints};
}
static inline bool is_constant(Term term) { return !term.symbol; }
static inline bool same_term(Term left, Term right) {
  return left.symbol == right.symbol && left.offset == right.offset && left.form == right.form;
}
static inline bool surely_differ(Term left, Term right) {
  return left.symbol == right.symbol && left.form == AS_NUMBER && right.form == AS_NUMBER &&
         left.offset != right.offset;
}

Term combine(Arithmetic operation, int64_t number, Term left, Term right);
// The result of an instruction that has no effect: I_FIELD, I_EXTRACT or I_ARITHMETIC.
Term evaluate_pure(const Instruction* instruction, Term left, Term right);
// The comparison that says that the term is true, or that it is false.
Term as_fact(Term term, bool truth);
// Whether two results of as_fact cannot both hold.
bool contradict(Term left, Term right);
