// What <cuda/std/bit> becomes, from C++14. The counts are plain arithmetic, because nvcc has no
// builtin for them that works both in device code and in a constant expression.
#pragma once

#include "detail/bits.hpp"
#include "std_type_traits.hpp"

namespace cu2hip {
namespace std {

template <class To, class From,
          enable_if_t<sizeof(To) == sizeof(From) && __is_trivially_copyable(To) &&
                          __is_trivially_copyable(From),
                      int> = 0>
CU2HIP_HOST_DEVICE To bit_cast(const From& from) noexcept {
  return atomic_detail::read_bytes<To>(atomic_detail::raw_address(from));
}

template <class T>
using if_unsigned = enable_if_t<is_integral<T>::value && (T(0) < T(-1)) && sizeof(T) <= 8, int>;

template <class T, if_unsigned<T> = 0>
CU2HIP_HOST_DEVICE constexpr int popcount(T bits) noexcept {
  unsigned long long sums = bits;
  sums -= (sums >> 1) & (~0ULL / 3);
  sums = (sums & (~0ULL / 5)) + ((sums >> 2) & (~0ULL / 5));
  sums = (sums + (sums >> 4)) & (~0ULL / 17);
  return static_cast<int>((sums * (~0ULL / 255)) >> 56);
}

template <class T, if_unsigned<T> = 0>
CU2HIP_HOST_DEVICE constexpr int bit_width(T bits) noexcept {
  for (size_t shift = 1; shift < 8 * sizeof(T); shift *= 2) bits |= bits >> shift;
  return std::popcount(bits);
}

template <class T, if_unsigned<T> = 0>
CU2HIP_HOST_DEVICE constexpr int countl_zero(T bits) noexcept {
  return int{8 * sizeof(T)} - std::bit_width(bits);
}

template <class T, if_unsigned<T> = 0>
CU2HIP_HOST_DEVICE constexpr int countl_one(T bits) noexcept {
  return std::countl_zero(T(~bits));
}

template <class T, if_unsigned<T> = 0>
CU2HIP_HOST_DEVICE constexpr int countr_zero(T bits) noexcept {
  return std::popcount(T(~bits & (bits - 1)));
}

template <class T, if_unsigned<T> = 0>
CU2HIP_HOST_DEVICE constexpr int countr_one(T bits) noexcept {
  return std::countr_zero(T(~bits));
}

template <class T, if_unsigned<T> = 0>
CU2HIP_HOST_DEVICE constexpr bool has_single_bit(T bits) noexcept {
  return std::popcount(bits) == 1;
}

template <class T, if_unsigned<T> = 0>
CU2HIP_HOST_DEVICE constexpr T bit_floor(T bits) noexcept {
  return bits == 0 ? T(0) : T(T(1) << (std::bit_width(bits) - 1));
}

template <class T, if_unsigned<T> = 0>
CU2HIP_HOST_DEVICE constexpr T bit_ceil(T bits) noexcept {
  return bits <= 1 ? T(1) : T(T(1) << std::bit_width(T(bits - 1)));
}

template <class T, if_unsigned<T> = 0>
CU2HIP_HOST_DEVICE constexpr T rotl(T bits, int count) noexcept {
  constexpr unsigned width = 8 * sizeof(T);
  const unsigned left = static_cast<unsigned>(count) % width;
  return T(bits << left | bits >> (width - left) % width);
}

template <class T, if_unsigned<T> = 0>
CU2HIP_HOST_DEVICE constexpr T rotr(T bits, int count) noexcept {
  return std::rotl(bits, -(count % int{8 * sizeof(T)}));
}

}  // namespace std
}  // namespace cu2hip
