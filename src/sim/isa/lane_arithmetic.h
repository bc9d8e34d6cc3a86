// The longer expressions of integer_operations.def and float_operations.def.
#pragma once
#include "sim/isa/numbers.h"

#define HOLDS(condition, a, b)                                                               \
  ((((a) < (b) ? IF_LESS : 0) | ((a) == (b) ? IF_EQUAL : 0) | ((a) > (b) ? IF_GREATER : 0) | \
    ((a) <= (b) || (a) > (b) ? 0 : IF_UNORDERED)) &                                          \
   (condition)) != 0

static inline int64_t signed_24(uint32_t value) { return sign_extended(value, 24); }

// The 65th bit of the sum.
static inline bool sum_is_negative(int64_t a, int64_t b) {
  return (a >> 1) + (b >> 1) + (a & b & 1) < 0;
}

static inline uint32_t by_truth_table(unsigned table, uint32_t a, uint32_t b, uint32_t c) {
  uint32_t result = 0;
  for (unsigned row = 0; row < 8; row++) {
    if (table >> row & 1) result |= (row & 4 ? a : ~a) & (row & 2 ? b : ~b) & (row & 1 ? c : ~c);
  }
  return result;
}

// A selector is 0 to 7 for a byte, 8 to 11 for the sign of a half, 12 for zero and more for ones.
static inline uint32_t permuted_bytes(uint64_t bytes, uint32_t selectors) {
  uint32_t result = 0;
  for (unsigned at = 0; at < 32; at += 8) {
    unsigned selector = selectors >> at & 255;
    uint64_t byte = selector > 12 ? 255 : 0;
    if (selector < 8) byte = bytes >> 8 * selector;
    if (selector >= 8 && selector < 12) byte = -(bytes >> (16 * (selector - 8) + 15) & 1);
    result |= (uint32_t)(byte & 255) << at;
  }
  return result;
}

static inline uint32_t sum_of_differences(uint32_t a, uint32_t b, unsigned bits, bool skips_zero) {
  uint32_t sum = 0;
  for (unsigned at = 0; at < 32; at += bits) {
    uint32_t left = a >> at & low_bits(bits);
    uint32_t right = b >> at & low_bits(bits);
    if (right || !skips_zero) sum += GREATER(left, right) - LESSER(left, right);
  }
  return sum;
}

static inline int64_t dot(uint32_t a, uint32_t b, unsigned bits, unsigned signs) {
  int64_t sum = 0;
  for (unsigned at = 0; at < 32; at += bits) {
    sum += (signs & 1 ? sign_extended(a >> at, bits) : (int64_t)(a >> at & low_bits(bits))) *
           (signs & 2 ? sign_extended(b >> at, bits) : (int64_t)(b >> at & low_bits(bits)));
  }
  return sum;
}

#define DOT_OF_PAIRS(widened, a, b, c) \
  ((c) + widened(a) * widened(b) + widened((a) >> 16) * widened((b) >> 16))

// The three kinds of minimum differ in which NaNs they pass on: signalling ones, none or all.
#define EXTREMES(suffix, Real, signals)                             \
  static inline Real number_min##suffix(Real a, Real b) {           \
    return isnan(a) && isnan(b) ? a + b : LESSER_NUMBER(a, b);      \
  }                                                                 \
  static inline Real number_max##suffix(Real a, Real b) {           \
    return isnan(a) && isnan(b) ? a + b : GREATER_NUMBER(a, b);     \
  }                                                                 \
  static inline Real ieee_min##suffix(Real a, Real b) {             \
    return signals(a) || signals(b) ? a + b : LESSER_NUMBER(a, b);  \
  }                                                                 \
  static inline Real ieee_max##suffix(Real a, Real b) {             \
    return signals(a) || signals(b) ? a + b : GREATER_NUMBER(a, b); \
  }                                                                 \
  static inline Real minimum##suffix(Real a, Real b) {              \
    return isnan(a) || isnan(b) ? a + b : LESSER_NUMBER(a, b);      \
  }                                                                 \
  static inline Real maximum##suffix(Real a, Real b) {              \
    return isnan(a) || isnan(b) ? a + b : GREATER_NUMBER(a, b);     \
  }
EXTREMES(_of_floats, float, is_signalling_float)
EXTREMES(_of_doubles, double, is_signalling)
#undef EXTREMES

#define BY_TYPE(name, a, b) _Generic((b), float: name##_of_floats, default: name##_of_doubles)(a, b)
#define IEEE_MIN(a, b) BY_TYPE(ieee_min, a, b)
#define IEEE_MAX(a, b) BY_TYPE(ieee_max, a, b)
#define NUMBER_MIN(a, b) BY_TYPE(number_min, a, b)
#define NUMBER_MAX(a, b) BY_TYPE(number_max, a, b)
#define MINIMUM(a, b) BY_TYPE(minimum, a, b)
#define MAXIMUM(a, b) BY_TYPE(maximum, a, b)
#define MEDIAN(a, b, c) \
  ((a) >= (b) && (a) >= (c) ? NUMBER_MAX(b, c) : (b) >= (c) ? NUMBER_MAX(a, c) : NUMBER_MAX(a, b))
// A NaN stays one.
#define AT_MOST(value, limit) ((value) > (limit) ? (limit) : (value))

// The number of its bit in the mask of v_cmp_class.
static inline unsigned class_of(uint64_t bits, unsigned exponent_bits, unsigned fraction_bits) {
  uint64_t fraction = bits & low_bits(fraction_bits);
  uint64_t exponent = bits >> fraction_bits & low_bits(exponent_bits);
  bool is_finite = exponent != low_bits(exponent_bits);
  if (!is_finite && fraction) return fraction >> (fraction_bits - 1);
  // Zero, denormal, normal and infinite.
  unsigned magnitude = exponent ? 3 - is_finite : fraction != 0;
  return bits >> (exponent_bits + fraction_bits) & 1 ? 5 - magnitude : 6 + magnitude;
}

int exponent_of(double value);
double sine_of_turns(double turns, double phase);
double piece_of_two_over_pi(double value, unsigned piece);

// The compiler divides by Newton's method, and these steps keep it clear of denormals.
typedef struct {
  int bias;
  int precision;
  int scale;          // the power of two that operands are scaled by
  int widest_gap;     // between exponents, that needs no scaling
  int tiny_exponent;  // up to which a dividend is scaled
} FloatFormat;

extern const FloatFormat single_format;
extern const FloatFormat double_format;

// Most divisions need none of them, which is cheaper to see than a call.
#define IS_MODERATE(value) ((fabsf((float)(value)) > 0x1p-40F) & (fabsf((float)(value)) < 0x1p40F))
#define ARE_MODERATE(a, b) (IS_MODERATE(a) & IS_MODERATE(b))

// Wide enough that rounding a second time does no harm.
typedef float Quad __attribute__((mode(TF)));

double scaled_for_division(const FloatFormat* format, double value, double divisor, double dividend,
                           uint32_t* needs_scaling_back);
Quad scaled_back(const FloatFormat* format, double a, double b, double c);
// `format` is NULL for halves, whose quotient was computed as a float.
double fixed_quotient(const FloatFormat* format, double quotient, double divisor, double dividend);
