// Each formula is computed on the device and on the host, for edge and random operands.
#pragma once
#include <algorithm>
#include <cmath>
#include <limits>
#include <random>

#include "check.hpp"

#pragma clang fp contract(off)

template <class To, class From>
__host__ __device__ To bits_as(From from) {
  To to;
  __builtin_memcpy(&to, &from, sizeof to);
  return to;
}

// Random bits, with runs of zeros and ones at either end, which gives limits, zeros and denormals.
template <class T>
std::vector<T> operands(size_t count, unsigned seed) {
  std::mt19937_64 random(seed);
  constexpr unsigned bits = 8 * sizeof(T);
  std::vector<T> values(count);
  for (T& value : values) {
    uint64_t word = random();
    uint64_t low = ~uint64_t{0} >> (63 - random() % bits);
    const uint64_t shapes[] = {word, word, word, word & low, word | low, word & ~low, low, ~low, 0};
    word = shapes[random() % 9] ^ (random() & 1) << (bits - 1);
    value = bits_as<T>(word);
  }
  return values;
}

template <class Formulas, class T, class Result>
__global__ void evaluate(const T* in, Result* out, bool is_uniform) {
  size_t at = blockIdx.x * blockDim.x + threadIdx.x;
  // The same operands in every lane are computed by the scalar unit.
  if (is_uniform) {
    size_t block = blockIdx.x;
    Formulas::apply(in[3 * block], in[3 * block + 1], in[3 * block + 2],
                    out + block * Formulas::count);
  } else {
    Formulas::apply(in[3 * at], in[3 * at + 1], in[3 * at + 2], out + at * Formulas::count);
  }
}

template <class Formulas, class T, class Result = T>
void compare_with_host(size_t count = 4096) {
  std::vector<T> in = operands<T>(3 * count, sizeof(T));
  const T* device_in = on_device(in);
  for (bool is_uniform : {false, true}) {
    size_t cases = is_uniform ? count / 16 : count;
    Result* out = zeros<Result>(cases * Formulas::count);
    unsigned threads = is_uniform ? 1 : 128;
    evaluate<Formulas><<<cases / threads, threads>>>(device_in, out, is_uniform);
    std::vector<Result> got = on_host(out, cases * Formulas::count);
    for (size_t i = 0; i < got.size(); i++) {
      const T* given = &in[i / Formulas::count * 3];
      Result wanted[Formulas::count];
      Formulas::apply(given[0], given[1], given[2], wanted);
      if (Formulas::agree(got[i], wanted[i % Formulas::count])) continue;
      printf("WRONG: formula %zu of %s: %a %a %a gives %a, not %a\n", i % Formulas::count,
             __PRETTY_FUNCTION__, double(given[0]), double(given[1]), double(given[2]),
             double(got[i]), double(wanted[i % Formulas::count]));
      exit(1);
    }
  }
}

// Unoptimised, clang 22 copies only 16 bits of each word for __builtin_bswap64 on gfx1100.
inline __host__ __device__ uint64_t swapped_bytes(uint64_t value) {
  return uint64_t{__builtin_bswap32(uint32_t(value))} << 32 | __builtin_bswap32(value >> 32);
}

struct IntegerFormulas {
  static constexpr size_t count = 22;
  static bool agree(uint64_t got, uint64_t wanted) { return got == wanted; }

  template <class T>
  static __host__ __device__ void apply(T a, T b, T c, uint64_t* out) {
    constexpr unsigned bits = 8 * sizeof(T);
    using Unsigned = typename std::make_unsigned<T>::type;
    uint64_t x = Unsigned(a);
    uint64_t y = Unsigned(b);
    T divisor = b == 0 || b == T(-1) ? T(7) : b;
    unsigned shift = Unsigned(c) % bits;
    T sum = 0;
    const T results[count] = {T(x + y),
                              T(x - y),
                              T(x * y + Unsigned(c)),
                              T(a / divisor),
                              T(a % divisor),
                              T(a / 10),
                              T(x << shift),
                              T(a >> shift),
                              T(x << shift | x >> (bits - shift) % bits),
                              T((a & b) | (~a & c)),
                              T(a ^ b ^ c),
                              a < b ? a : b,
                              a > c ? a : c,
                              T(a <= b),
                              T(__builtin_popcountll(x)),
                              T(x ? __builtin_clzll(x) : 64),
                              T(x ? __builtin_ctzll(x) : 64),
                              T(__builtin_bitreverse64(x) >> (64 - bits)),
                              T(swapped_bytes(x) >> (64 - bits)),
                              T(__uint128_t(x) * y >> bits),
                              __builtin_add_overflow(a, b, &sum) ? c : sum,
                              T(x > y ? x - y : 0)};
    for (size_t i = 0; i < count; i++) out[i] = Unsigned(results[i]);
  }
};

// Those that IEEE 754 defines to the bit.
struct ExactFormulas {
  static constexpr size_t count = 16;
  static bool agree(double got, double wanted) {
    return std::isnan(wanted) ? std::isnan(got)
                              : bits_as<uint64_t>(got) == bits_as<uint64_t>(wanted);
  }

  template <class T>
  static __host__ __device__ void apply(T a, T b, T c, double* out) {
    double wide = a;
    bool is_small = wide > -1e9 && wide < 1e9;
    const double results[count] = {T(a + b),
                                   T(a - b),
                                   T(a * b),
                                   T(a / b),
                                   T(-a * c),
                                   a < b ? a : c,
                                   double(a != b),
                                   float(a),
                                   __builtin_floor(wide),
                                   __builtin_ceil(wide),
                                   __builtin_rint(wide),
                                   __builtin_trunc(wide),
                                   is_small ? double(int(a)) : 0,
                                   is_small ? double(int64_t(wide * 1e9)) : 0,
                                   fused(a, b, c),
                                   float(bits_as<uint64_t>(wide))};
    for (size_t i = 0; i < count; i++) out[i] = results[i];
  }

  static __host__ __device__ double fused(double a, double b, double c) {
    return __builtin_fma(a, b, c);
  }
  static __host__ __device__ double fused(float a, float b, float c) {
    return __builtin_fmaf(a, b, c);
  }
  static __host__ __device__ double fused(_Float16 a, _Float16 b, _Float16 c) {
    using Pair = _Float16 __attribute__((ext_vector_type(2)));
    Pair products = Pair{a, b} * Pair{c, a};
    return float(products.x) - float(products.y);
  }
};

// The device library's functions, which lean on the hardware's approximations.
template <class T>
struct LibraryFormulas {
  static constexpr size_t count = 8;
  static bool agree(T got, T wanted) {
    T allowed = 8 * std::max(std::abs(wanted) * std::numeric_limits<T>::epsilon(),
                             std::numeric_limits<T>::denorm_min());
    return std::isnan(wanted) ? std::isnan(got)
                              : got == wanted || std::abs(got - wanted) <= allowed;
  }

  static __host__ __device__ void apply(T a, T b, T c, T* out) {
    int exponent = 0;
    const T results[count] = {std::sqrt(a),
                              std::sin(a),
                              std::cos(b),
                              std::exp(c),
                              std::log(a),
                              std::atan(b),
                              std::frexp(c, &exponent),
                              std::ldexp(a, -40)};
    for (size_t i = 0; i < count; i++) out[i] = results[i];
  }
};

inline void integers() {
  compare_with_host<IntegerFormulas, uint8_t, uint64_t>();
  compare_with_host<IntegerFormulas, int16_t, uint64_t>();
  compare_with_host<IntegerFormulas, int32_t, uint64_t>();
  compare_with_host<IntegerFormulas, uint32_t, uint64_t>();
  compare_with_host<IntegerFormulas, int64_t, uint64_t>();
}

inline void floats() {
  compare_with_host<ExactFormulas, _Float16, double>();
  compare_with_host<ExactFormulas, float, double>(32768);
  compare_with_host<ExactFormulas, double>(32768);
  compare_with_host<LibraryFormulas<float>, float>();
  compare_with_host<LibraryFormulas<double>, double>();
}
