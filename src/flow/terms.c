#include "flow/terms.h"

enum { ALL_BITS = 62 };

uint64_t mix(uint64_t left, uint64_t right) {
  uint64_t hash = (left ^ left >> 31) * 0x9e3779b97f4a7c15 + right + 0x632be59bd9b4e019;
  hash = (hash ^ hash >> 29) * 0xbf58476d1ce4e5b9;
  return hash ^ hash >> 32;
}

uint64_t term_hash(Term term) { return mix(term.symbol + term.form, (uint64_t)term.offset); }

static Term as_number(Term term) {
  return term.form == AS_NUMBER ? term : unknown_term(term_hash(term), term.taints);
}

static unsigned zero_bits(Term term) { return is_constant(term) ? ALL_BITS : term.zero_bits; }

static Term scaled(Term term, int64_t factor) {
  if (!factor) return constant_term(0);
  unsigned bits = term.zero_bits + (unsigned)__builtin_ctzll((uint64_t)factor);
  return (Term){.symbol = term.symbol * (uint64_t)factor,
                .offset = (int64_t)((uint64_t)term.offset * (uint64_t)factor),
                .zero_bits = (uint8_t)(bits < ALL_BITS ? bits : ALL_BITS),
                .natural = term.natural && factor > 0};
}

static Term sum(Term left, Term right) {
  unsigned bits = zero_bits(left) < zero_bits(right) ? zero_bits(left) : zero_bits(right);
  return (Term){
      .symbol = left.symbol + right.symbol,
      .offset = (int64_t)((uint64_t)left.offset + (uint64_t)right.offset),
      .zero_bits = (uint8_t)bits,
      .natural = (left.natural || is_constant(left)) && (right.natural || is_constant(right))};
}

static bool holds_at(Form form, int64_t number) {
  if (form == IS_ZERO || form == NOT_ZERO) return (number == 0) == (form == IS_ZERO);
  return (number < 0) == (form == IS_NEGATIVE);
}

static Form opposite(Form form) {
  static const Form opposites[] = {[IS_ZERO] = NOT_ZERO,
                                   [NOT_ZERO] = IS_ZERO,
                                   [IS_NEGATIVE] = NOT_NEGATIVE,
                                   [NOT_NEGATIVE] = IS_NEGATIVE};
  return opposites[form];
}

// Gives equal comparisons one spelling: a symbol with its top bit clear, and a rounded offset.
static Term compared(Term term, Form form) {
  bool is_equality = form == IS_ZERO || form == NOT_ZERO;
  int64_t low_bits = is_constant(term) ? 0 : term.offset & ((1LL << term.zero_bits) - 1);
  if (is_constant(term) || (is_equality && low_bits) ||
      (term.natural && term.offset >= (is_equality ? 1 : 0)))
    return constant_term(holds_at(form, term.offset));
  term.offset -= low_bits;
  if ((int64_t)term.symbol < 0) {
    uint64_t step = is_equality ? 0 : 1ULL << term.zero_bits;
    term.symbol = -term.symbol;
    term.offset = (int64_t)(-(uint64_t)term.offset - step);
    form = is_equality ? form : opposite(form);
  }
  return (Term){.symbol = term.symbol, .offset = term.offset, .form = (uint8_t)form};
}

Term as_fact(Term term, bool truth) {
  if (term.form != AS_NUMBER) {
    term.form = truth ? term.form : (uint8_t)opposite(term.form);
    return term;
  }
  Term fact = compared(term, truth ? NOT_ZERO : IS_ZERO);
  fact.taints = term.taints;
  return fact;
}

bool contradict(Term left, Term right) {
  if (is_constant(left) || is_constant(right))
    return (is_constant(left) && !left.offset) || (is_constant(right) && !right.offset);
  if (left.symbol != right.symbol) return false;
  if (right.form < left.form) return contradict(right, left);
  int64_t gap = (int64_t)((uint64_t)right.offset - (uint64_t)left.offset);
  if (left.form == IS_ZERO) return !holds_at(right.form, gap);
  return left.form == IS_NEGATIVE && right.form == NOT_NEGATIVE && gap <= 0;
}

static int64_t converted(int64_t value, int64_t bits) {
  int64_t width = bits < 0 ? -bits : bits;
  if (width < 1 || width > ALL_BITS) return value;
  int64_t low = value & ((1LL << width) - 1);
  return bits < 0 && low >> (width - 1) ? low - (1LL << width) : low;
}

static bool fold(Arithmetic operation, int64_t left, int64_t right, int64_t* result) {
  switch (operation) {
    case A_DIVIDE: *result = right > 0 ? left / right : 0; return right > 0;
    case A_REMAINDER: *result = right > 0 ? left % right : 0; return right > 0;
    case A_AND: *result = left & right; return true;
    case A_OR: *result = left | right; return true;
    case A_XOR: *result = left ^ right; return true;
    case A_SHIFT_RIGHT: *result = left >> (right & 63); return true;
    case A_MINIMUM: *result = left < right ? left : right; return true;
    case A_MAXIMUM: *result = left > right ? left : right; return true;
    default: return false;
  }
}

static bool divides_unknown(Term term, int64_t divisor) {
  return divisor > 0 && !(divisor & (divisor - 1)) && divisor <= 1LL << term.zero_bits;
}

static Term quotient(Term term, int64_t divisor) {
  int64_t remainder = (term.offset % divisor + divisor) % divisor;
  bool exact = divides_unknown(term, divisor);
  // Offsets that the unknown's alignment keeps in one multiple of the divisor give one quotient.
  int64_t step = exact ? divisor : 1LL << term.zero_bits;
  uint64_t part = divisor % step ? (uint64_t)remainder : (uint64_t)(remainder / step);
  Term result = unknown_term(mix(mix(term.symbol, (uint64_t)divisor), part), 0);
  result.offset = (int64_t)((uint64_t)term.offset - (uint64_t)remainder) / divisor;
  result.natural = term.natural;
  result.zero_bits = exact ? (uint8_t)(term.zero_bits - __builtin_ctzll((uint64_t)divisor)) : 0;
  return result;
}

// Remainders of one unknown differ as their offsets do.
static Term remainder_of(Term term, int64_t divisor) {
  int64_t remainder = (term.offset % divisor + divisor) % divisor;
  if (divides_unknown(term, divisor)) return constant_term(remainder);
  Term result = unknown_term(mix(term.symbol, ~(uint64_t)divisor), 0);
  unsigned bits = (unsigned)__builtin_ctzll((uint64_t)divisor);
  result.offset = remainder;
  result.zero_bits = (uint8_t)(bits < term.zero_bits ? bits : term.zero_bits);
  return result;
}

static bool masked(Term term, int64_t mask, Term* result) {
  uint64_t bits = (uint64_t)mask;
  if (mask >= 0 && mask < 1LL << term.zero_bits) {
    *result = constant_term(term.offset & mask);
  } else if (mask > 0 && mask < INT64_MAX && !(bits & (bits + 1))) {
    *result = remainder_of(term, mask + 1);
  } else if (mask && term.zero_bits) {
    uint64_t low = (1ULL << term.zero_bits) - 1;
    *result = unknown_term(mix(mix(term.symbol, bits), (uint64_t)term.offset & ~low), 0);
    result->offset = (int64_t)((uint64_t)term.offset & bits & low);
    result->zero_bits = term.zero_bits;
  } else {
    return false;
  }
  return true;
}

// The operations that keep some knowledge when only the right operand is a constant.
static bool with_constant(Arithmetic operation, Term left, int64_t right, Term* result) {
  bool shifts = right >= 0 && right < ALL_BITS;
  if (operation == A_AND) return masked(left, right, result);
  if (operation == A_MULTIPLY) {
    *result = scaled(left, right);
  } else if (operation == A_SHIFT_LEFT && shifts) {
    *result = scaled(left, 1LL << right);
  } else if (operation == A_SHIFT_RIGHT && shifts) {
    *result = quotient(left, 1LL << right);
  } else if ((operation == A_DIVIDE || operation == A_REMAINDER) && right > 0 &&
             right < 1LL << ALL_BITS) {
    *result = operation == A_DIVIDE ? quotient(left, right) : remainder_of(left, right);
  } else if (operation == A_XOR && right >= 0 && right < 1LL << left.zero_bits) {
    *result = left;
    result->offset ^= right;
  } else if (operation == A_OR && !right) {
    *result = left;
  } else {
    return false;
  }
  return true;
}

// A comparison with the constant 0 or 1.
static bool with_truth(Arithmetic operation, Term fact, int64_t right, Term* result) {
  if (right != 0 && right != 1) return false;
  switch (operation) {
    case A_EQUAL: *result = as_fact(fact, right); return true;
    case A_NOT_EQUAL:
    case A_XOR: *result = as_fact(fact, !right); return true;
    case A_AND: *result = right ? fact : constant_term(0); return true;
    case A_OR: *result = right ? constant_term(1) : fact; return true;
    default: return false;
  }
}

static bool commutes(Arithmetic operation) {
  return operation == A_MULTIPLY || operation == A_AND || operation == A_OR || operation == A_XOR ||
         operation == A_EQUAL || operation == A_NOT_EQUAL;
}

static Term calculate(Arithmetic operation, int64_t number, Term left, Term right) {
  if (operation == A_CONVERT)
    return is_constant(left) ? constant_term(converted(left.offset, number)) : left;
  if (operation == A_DECAY) return left;
  if (commutes(operation) && is_constant(left) && !is_constant(right))
    return calculate(operation, number, right, left);
  Term result = {0};
  if (left.form != AS_NUMBER && is_constant(right) &&
      with_truth(operation, left, right.offset, &result))
    return result;
  left = as_number(left);
  right = as_number(right);
  Term difference = sum(left, scaled(right, -1));
  switch (operation) {
    case A_ADD:
    case A_INDEX: return sum(left, right);
    case A_SUBTRACT: return difference;
    case A_EQUAL: return compared(difference, IS_ZERO);
    case A_NOT_EQUAL: return compared(difference, NOT_ZERO);
    case A_LESS: return compared(difference, IS_NEGATIVE);
    case A_NOT_LESS: return compared(difference, NOT_NEGATIVE);
    default: break;
  }
  if (is_constant(left) && is_constant(right) &&
      fold(operation, left.offset, right.offset, &result.offset))
    return result;
  if (is_constant(right) && with_constant(operation, left, right.offset, &result)) return result;
  result =
      unknown_term(mix(mix(operation + (uint64_t)number, term_hash(left)), term_hash(right)), 0);
  if (operation == A_MULTIPLY) {
    unsigned bits = (left.offset ? 0U : left.zero_bits) + (right.offset ? 0U : right.zero_bits);
    result.zero_bits = (uint8_t)(bits < ALL_BITS ? bits : ALL_BITS);
  }
  // A thread's index over a size that is not known, such as the threads for each row.
  if (operation == A_DIVIDE || operation == A_SHIFT_RIGHT) result.taints = MAY_AGREE;
  return result;
}

Term combine(Arithmetic operation, int64_t number, Term left, Term right) {
  Term result = calculate(operation, number, left, right);
  result.taints |= left.taints | right.taints;
  if ((operation == A_AND || operation == A_OR) && is_constant(left) != is_constant(right) &&
      result.taints & FROM_MEMORY)
    result.taints |= BITS_FORCED;
  return result;
}

Term evaluate_pure(const Instruction* instruction, Term left, Term right) {
  if (instruction->opcode == I_ARITHMETIC)
    return combine((Arithmetic)instruction->detail, instruction->number, left, right);
  if (instruction->opcode == I_EXTRACT)
    return unknown_term(mix(term_hash(left), (uint64_t)instruction->number), left.taints);
  return combine(A_ADD, 0, left, unknown_term(mix(I_FIELD, (uint64_t)instruction->number), 0));
}
