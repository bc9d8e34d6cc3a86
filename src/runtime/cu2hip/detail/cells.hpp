// How each kind of atomic holds its value. A cell fixes the size and alignment, is built from a
// `source`, and its place() leads to the operations of front.hpp.
//
// The classes ask the compiler, not std::is_trivially_copyable: libstdc++ 16 builds that trait on a
// host function, which clang refuses while it reads the initialiser of a __device__ variable.
#pragma once

#include "front.hpp"

namespace cu2hip {
namespace atomic_detail {

// A value followed by zero bytes up to Size.
template <class T, size_t Size, size_t Spare = Size - sizeof(T)>
struct alignas(Size) filled {
  T value;
  unsigned char spare[Spare];

  filled() = default;
  CU2HIP_INLINE constexpr explicit filled(T initial) : value(initial), spare{} {}
};

template <class T, size_t Size>
struct alignas(Size) filled<T, Size, 0> {
  T value;

  filled() = default;
  CU2HIP_INLINE constexpr explicit filled(T initial) : value(initial) {}
};

// libcu++'s layout up to 8 bytes: a whole word of 4 or 8.
template <class T, thread_scope Scope>
struct word_cell {
  static_assert(__is_trivially_copyable(T), "an atomic type must be trivially copyable");
  using word = unsigned_t<(sizeof(T) < 4 ? 4 : sizeof(T))>;
  using source = T;
  static constexpr bool lock_free = true;
  filled<T, sizeof(word)> storage;

  word_cell() = default;
  CU2HIP_INLINE constexpr explicit word_cell(T initial) : storage(initial) {}
  CU2HIP_INLINE word_place<T, word, Scope, host_safe_by_default<Scope>::value> place() const
      volatile {
    return {static_cast<word*>(raw_address(storage))};
  }
};

// Zeroes a cell on default construction. Value-initialising a trivial base is the one way to do so
// that clang also accepts for a __shared__ variable.
template <class Cell>
struct zeroed : Cell {
  using Cell::Cell;
  CU2HIP_INLINE constexpr zeroed() noexcept : Cell() {}
};

// libcu++'s layout above 8 bytes: the value, then its lock.
template <class T, thread_scope Scope>
struct locked_cell {
  using source = T;
  static constexpr bool lock_free = false;
  T value;
  mutable unsigned lock;

  locked_cell() = default;
  CU2HIP_INLINE constexpr explicit locked_cell(T initial) : value(initial), lock(0) {}
  CU2HIP_INLINE locked_place<T, Scope, true> place() const volatile {
    return {raw_address(value), const_cast<unsigned*>(&lock)};
  }
};

template <class T, thread_scope Scope>
using zeroed_cuda_cell =
    zeroed<conditional_t<(sizeof(T) > 8), locked_cell<T, Scope>, word_cell<T, Scope>>>;

// A lock must start open, and libcu++ starts narrow values at zero.
template <class T, thread_scope Scope>
using cuda_cell = conditional_t<sizeof(T) == 4 || sizeof(T) == 8, word_cell<T, Scope>,
                                zeroed_cuda_cell<T, Scope>>;

template <class T>
using natural_alignment =
    ::std::integral_constant<size_t,
                             is_word_size(sizeof(T)) || sizeof(T) == 16 ? sizeof(T) : alignof(T)>;

// The standard library's layout: the value alone.
template <class T>
struct exact_cell {
  static_assert(__is_trivially_copyable(T), "an atomic type must be trivially copyable");
  using source = T;
  static constexpr bool lock_free = is_word_size(sizeof(T));
  alignas(natural_alignment<T>::value) T value;

  exact_cell() = default;
  CU2HIP_INLINE constexpr explicit exact_cell(T initial) : value(initial) {}
  CU2HIP_INLINE auto place() const volatile {
    return at<thread_scope_system>(static_cast<T*>(raw_address(value)));
  }
};

// An atomic_ref's pointer. T may be const or volatile.
template <class T, thread_scope Scope>
struct reference_cell {
  static_assert(__is_trivially_copyable(::std::remove_cv_t<T>),
                "an atomic type must be trivially copyable");
  using source = T&;
  static constexpr bool lock_free = is_word_size(sizeof(T));
  T* object;

  CU2HIP_INLINE constexpr explicit reference_cell(T& target)
      : object(__builtin_addressof(target)) {}
  CU2HIP_INLINE auto place() const volatile {
    return at<Scope>(const_cast<const reference_cell*>(this)->object);
  }
};

}  // namespace atomic_detail
}  // namespace cu2hip
