#include "sim/isa/lane_arithmetic.h"

const FloatFormat single_format = {127, 24, 64, 96, 23};
const FloatFormat double_format = {1023, 53, 128, 768, 53};

int exponent_of(double value) {
  int exponent = 0;
  if (isfinite(value)) frexp(value, &exponent);
  return exponent;
}

// Reduced to a quarter turn first, which is exact, so that zeros are exact too.
double sine_of_turns(double turns, double phase) {
  if (turns == 0 && phase == 0) return turns;
  double part = turns - roundeven(turns);
  if (phase != 0) part = phase - fabs(part);
  if (fabs(part) > 0.25) part = copysign(0.5, part) - part;
  return sin(2 * M_PI * part);
}

// As the format stores it: 0 for a denormal.
static int stored_exponent(const FloatFormat* format, double value) {
  int stored = (int)(bits_of_double(value) >> 52 & 0x7ff) - double_format.bias + format->bias;
  return (int)clamped(stored, 0, 2 * format->bias + 1);
}

// 53 bits of 2/pi, from those that matter for a value of this size.
double piece_of_two_over_pi(double value, unsigned piece) {
  // Its first 1201 bits, which is what the hardware has.
  static const uint64_t digits[] = {
      0xa2f9836e4e441529, 0xfc2757d1f534ddc0, 0xdb6295993c439041, 0xfe5163abdebbc561,
      0xb7246e3a424dd2e0, 0x06492eea09d1921c, 0xfe1deb1cb129a73e, 0xe88235f52ebb4484,
      0xe99c7026b45f7e41, 0x3991d639835339f4, 0x9c845f8bbdf9283b, 0x1ff897ffde05980f,
      0xef2f118b5a0a6d1f, 0x6d367ecf27cb09b7, 0x4f463f669e5fea2d, 0x7527bac7ebe5f17b,
      0x3d0739f78a5292ea, 0x6bfb5fb11f8d5d08, 0x56033046fc7b0000, 0};
  enum { FIRST_SKIPPING_EXPONENT = 1077, FIRST_SCALED_EXPONENT = 1968 };
  int exponent = stored_exponent(&double_format, value);
  int skipped = 53 * (int)piece + GREATER(exponent - FIRST_SKIPPING_EXPONENT, 0);
  int word = skipped / 64;
  int bit = skipped % 64;
  if ((size_t)word + 1 >= sizeof digits / sizeof *digits) return 0;
  uint64_t bits = digits[word] << bit | (bit ? digits[word + 1] >> (64 - bit) : 0);
  return ldexp((double)(bits >> 11), -53 - skipped + (exponent >= FIRST_SCALED_EXPONENT ? 128 : 0));
}

double scaled_for_division(const FloatFormat* format, double value, double divisor, double dividend,
                           uint32_t* needs_scaling_back) {
  if (divisor == 0 || dividend == 0) return NAN;
  int below = stored_exponent(format, divisor);
  int above = stored_exponent(format, dividend);
  if (above - below >= format->widest_gap) {
    *needs_scaling_back = true;
    return value == divisor ? ldexp(value, format->scale) : value;
  }
  if (!below) return ldexp(value, format->scale);
  bool reciprocal_is_tiny = below >= 2 * format->bias - 1 && isfinite(divisor) &&
                            fabs(divisor) > ldexp(1, format->bias - 1);
  bool quotient_is_tiny = (!above || above - below <= 1 - format->bias) && isfinite(divisor) &&
                          ldexp(fabs(dividend), format->bias - 1) < fabs(divisor);
  *needs_scaling_back = quotient_is_tiny;
  if (reciprocal_is_tiny) {
    return !quotient_is_tiny || value == divisor ? ldexp(value, -format->scale) : value;
  }
  if (quotient_is_tiny) return value == dividend ? ldexp(value, format->scale) : value;
  return above <= format->tiny_exponent ? ldexp(value, format->scale) : value;
}

Quad scaled_back(const FloatFormat* format, double a, double b, double c) {
  int scale = stored_exponent(format, c) > format->bias ? format->scale : -format->scale;
  // The hardware rounds once. Among normal numbers scaling is exact, so it may come second.
  double sum = format == &single_format ? fmaf((float)a, (float)b, (float)c) : fma(a, b, c);
  double scaled = ldexp(sum, scale);
  if (isfinite(sum) && fmin(fabs(sum), fabs(scaled)) > ldexp(1, 1 - format->bias)) return scaled;
  return ((Quad)a * b + c) * ldexp(1, scale);
}

double fixed_quotient(const FloatFormat* format, double quotient, double divisor, double dividend) {
  if (!isfinite(divisor) || !isfinite(dividend) || divisor == 0 || dividend == 0) {
    return dividend / divisor;
  }
  if (format && stored_exponent(format, dividend) - stored_exponent(format, divisor) <
                    1 - format->bias - format->precision) {
    quotient = 0;
  } else if (format && !isfinite(quotient)) {
    quotient = INFINITY;
  }
  return copysign(quotient, !signbit(divisor) == !signbit(dividend) ? 1 : -1);
}
