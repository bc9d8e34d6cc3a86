// Moves values to and from the unsigned words that hardware operates on, and finds which of their
// bits are padding. It needs neither a default constructor nor operator== of a type.
#pragma once

#include <cstddef>
#include <type_traits>
#include <utility>

#include "platform.hpp"

namespace cu2hip {
namespace atomic_detail {

using ::std::conditional_t;
using ::std::false_type;
using ::std::size_t;
using ::std::true_type;

template <bool Value>
using bool_constant = ::std::integral_constant<bool, Value>;

// The narrowest unsigned integer of at least Size bytes.
template <size_t Size>
using unsigned_t = conditional_t<
    Size <= 2, conditional_t<Size == 1, unsigned char, unsigned short>,
    conditional_t<Size <= 4, unsigned, conditional_t<Size <= 8, unsigned long long, __uint128_t>>>;

// Strict ISO modes do not count the 128-bit integers as integral.
template <class T>
using is_integer =
    bool_constant<(::std::is_integral<T>::value && !::std::is_same<T, bool>::value) ||
                  ::std::is_same<T, __int128_t>::value || ::std::is_same<T, __uint128_t>::value>;

CU2HIP_INLINE constexpr bool is_word_size(size_t size) {
  return size == 1 || size == 2 || size == 4 || size == 8;
}

// A type may overload operator&.
template <class T>
CU2HIP_INLINE void* raw_address(const volatile T& object) {
  return const_cast<char*>(&reinterpret_cast<const volatile char&>(object));
}

// The T whose bytes are at `source`.
template <class T>
CU2HIP_INLINE T read_bytes(const void* source) {
  alignas(T) unsigned char bytes[sizeof(T)];
  __builtin_memcpy(bytes, source, sizeof(T));
  return *static_cast<T*>(raw_address(bytes));
}

template <class T>
CU2HIP_INLINE void write_bytes(void* target, const T& value) {
  __builtin_memcpy(target, raw_address(value), sizeof(T));
}

// A value sits in the low bytes of its word: every HIP host and device is little-endian.
template <class Word, class T>
CU2HIP_INLINE Word to_word(const T& value) {
  Word word = 0;
  write_bytes(&word, value);
  return word;
}

template <class T, class Word>
CU2HIP_INLINE T from_word(Word word) {
  return read_bytes<T>(&word);
}

template <size_t Size>
struct byte_array {
  unsigned char at[Size];
};

#if defined(__clang__) && !defined(__NVCC__)

// Clang cannot clear padding, but it refuses to read it in a constant expression. Types
// that hold a pointer, union or bit-field cannot be examined so, and all their bytes count.
template <class T>
CU2HIP_HOST_DEVICE constexpr byte_array<sizeof(T)> zeros_through() {
  return __builtin_bit_cast(byte_array<sizeof(T)>, __builtin_bit_cast(T, byte_array<sizeof(T)>{}));
}

template <class T, size_t Index, class = true_type>
struct is_value_byte : false_type {};
template <class T, size_t Index>
struct is_value_byte<T, Index, bool_constant<zeros_through<T>().at[Index] == 0>> : true_type {};

template <class T, size_t... Index>
CU2HIP_INLINE byte_array<sizeof(T)> value_bytes(::std::index_sequence<Index...>) {
  return {{(is_value_byte<T, Index>::value ? 0xff : 0)...}};
}

template <class T>
CU2HIP_INLINE void clear_padding(byte_array<sizeof(T)>& bytes) {
  constexpr bool examined = is_value_byte<T, 0>::value || ::std::is_empty<T>::value;
  if (examined) bytes = value_bytes<T>(::std::make_index_sequence<sizeof(T)>{});
}

#else

template <class T>
CU2HIP_INLINE void clear_padding(byte_array<sizeof(T)>& bytes) {
#if __GNUC__ >= 11 && !defined(__NVCC__)
  __builtin_clear_padding(static_cast<T*>(raw_address(bytes)));
#else
  (void)bytes;  // The compiler gives no way to find padding, so all bytes count.
#endif
}

#endif

template <class T>
CU2HIP_INLINE void clear_any_padding(byte_array<sizeof(T)>& bytes, true_type /*may_have_any*/) {
  clear_padding<T>(bytes);
}

template <class T>
CU2HIP_INLINE void clear_any_padding(byte_array<sizeof(T)>&, false_type /*may_have_any*/) {}

// Ones in the bits of a T that hold its value. It folds to a constant.
template <class T>
CU2HIP_INLINE byte_array<sizeof(T)> value_mask() {
  alignas(T) byte_array<sizeof(T)> mask;
  __builtin_memset(&mask, 0xff, sizeof(T));
  clear_any_padding<T>(
      mask,
      bool_constant<(__is_trivially_copyable(T) && !__has_unique_object_representations(T))>{});
  return mask;
}

template <class T>
CU2HIP_INLINE bool same_value_bits(const void* left, const void* right) {
  const auto mask = value_mask<T>();
  const auto a = read_bytes<byte_array<sizeof(T)>>(left);
  const auto b = read_bytes<byte_array<sizeof(T)>>(right);
  unsigned difference = 0;
  for (size_t i = 0; i < sizeof(T); ++i) difference |= (a.at[i] ^ b.at[i]) & mask.at[i];
  return difference == 0;
}

}  // namespace atomic_detail
}  // namespace cu2hip
