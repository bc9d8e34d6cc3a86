// Arithmetic that scalar, vector and atomic instructions share.
#pragma once
#include <float.h>
#include <math.h>
#include <stdbool.h>
#include <stdint.h>
#include <string.h>

__extension__ typedef _Float16 Half;

#define REINTERPRET(name, To, From)         \
  static inline To name(From value) {       \
    To result;                              \
    memcpy(&result, &value, sizeof result); \
    return result;                          \
  }
REINTERPRET(bits_of_float, uint32_t, float)
REINTERPRET(float_of_bits, float, uint32_t)
REINTERPRET(bits_of_double, uint64_t, double)
REINTERPRET(double_of_bits, double, uint64_t)
REINTERPRET(bits_of_half, uint16_t, Half)
REINTERPRET(half_of_bits, Half, uint16_t)
#undef REINTERPRET

static inline uint32_t half_from_double(double value) { return bits_of_half((Half)value); }
static inline float float_from_half(uint32_t bits) { return (float)half_of_bits((uint16_t)bits); }
static inline float float_from_bfloat(uint32_t bits) { return float_of_bits(bits << 16); }

static inline uint32_t bfloat_from_float(float value) {
  uint32_t bits = bits_of_float(value);
  return (isnan(value) ? bits | 0x400000 : bits + 0x7fff + (bits >> 16 & 1)) >> 16;
}

static inline uint32_t half_toward_zero(float value) {
  uint32_t nearest = half_from_double(value);
  return nearest - (fabsf(float_from_half(nearest)) > fabsf(value));
}

static inline uint32_t packed(uint32_t low, uint32_t high) { return (low & 0xffff) | high << 16; }

static inline float flushed(float value) {
  return fabsf(value) < FLT_MIN ? copysignf(0, value) : value;
}

static inline int64_t clamped(int64_t value, int64_t lowest, int64_t highest) {
  return value < lowest ? lowest : value > highest ? highest : value;
}

// Toward zero and saturating. NaN gives 0.
static inline int64_t truncated(double value, double lowest, double highest) {
  return isnan(value) ? 0 : (int64_t)(value < lowest ? lowest : value > highest ? highest : value);
}

static inline bool is_signalling(double value) {
  return isnan(value) && !(bits_of_double(value) >> 51 & 1);
}

static inline bool is_signalling_float(float value) {
  return isnan(value) && !(bits_of_float(value) >> 22 & 1);
}

// These pass over a NaN, and put -0 below +0.
#define LESSER_NUMBER(a, b) (isnan(b) || (a) < (b) || ((a) == (b) && signbit(a)) ? (a) : (b))
#define GREATER_NUMBER(a, b) (isnan(b) || (a) > (b) || ((a) == (b) && !signbit(a)) ? (a) : (b))
#define LESSER(a, b) ((a) < (b) ? (a) : (b))
#define GREATER(a, b) ((a) > (b) ? (a) : (b))

static inline uint64_t low_bits(unsigned count) {
  return count < 64 ? (UINT64_C(1) << count) - 1 : UINT64_MAX;
}

static inline int64_t sign_extended(uint64_t value, unsigned bits) {
  return bits ? (int64_t)(value << (64 - bits)) >> (64 - bits) : 0;
}

static inline uint64_t reversed(uint64_t value) {
  value = __builtin_bswap64(value);
  value = (value >> 4 & 0x0f0f0f0f0f0f0f0f) | (value & 0x0f0f0f0f0f0f0f0f) << 4;
  value = (value >> 2 & 0x3333333333333333) | (value & 0x3333333333333333) << 2;
  return (value >> 1 & 0x5555555555555555) | (value & 0x5555555555555555) << 1;
}

// Each gives all ones if there is no such bit.
static inline uint32_t lowest_one(uint64_t value) {
  return value ? (uint32_t)__builtin_ctzll(value) : UINT32_MAX;
}

static inline uint32_t leading_zeros(uint64_t value, unsigned bits) {
  return value ? (uint32_t)__builtin_clzll(value) - (64 - bits) : UINT32_MAX;
}

static inline uint32_t leading_signs(int64_t value, unsigned bits) {
  return leading_zeros((uint64_t)(value < 0 ? ~value : value), bits);
}
