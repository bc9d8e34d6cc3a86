// What <cuda/std/array> becomes: an aggregate whose members device code can call. It has no
// reverse iterators.
#pragma once

#include "std_utility.hpp"

// An element's swap may throw, and structured bindings need the specialisations in ::std.
// NOLINTBEGIN(performance-noexcept-swap,bugprone-std-namespace-modification)
namespace cu2hip {
namespace std {

template <class T, size_t Size>
struct array {
  using value_type = T;
  using size_type = size_t;
  using difference_type = ptrdiff_t;
  using reference = T&;
  using const_reference = const T&;
  using pointer = T*;
  using const_pointer = const T*;
  using iterator = T*;
  using const_iterator = const T*;

  T items_[Size ? Size : 1];

  CU2HIP_HOST_DEVICE constexpr T* data() noexcept { return items_; }
  CU2HIP_HOST_DEVICE constexpr const T* data() const noexcept { return items_; }
  CU2HIP_HOST_DEVICE constexpr T* begin() noexcept { return items_; }
  CU2HIP_HOST_DEVICE constexpr const T* begin() const noexcept { return items_; }
  CU2HIP_HOST_DEVICE constexpr T* end() noexcept { return items_ + Size; }
  CU2HIP_HOST_DEVICE constexpr const T* end() const noexcept { return items_ + Size; }
  CU2HIP_HOST_DEVICE constexpr T& operator[](size_t i) noexcept { return items_[i]; }
  CU2HIP_HOST_DEVICE constexpr const T& operator[](size_t i) const noexcept { return items_[i]; }
  CU2HIP_HOST_DEVICE constexpr T& at(size_t i) noexcept { return items_[checked(i)]; }
  CU2HIP_HOST_DEVICE constexpr const T& at(size_t i) const noexcept { return items_[checked(i)]; }
  CU2HIP_HOST_DEVICE constexpr T& front() noexcept { return items_[0]; }
  CU2HIP_HOST_DEVICE constexpr const T& front() const noexcept { return items_[0]; }
  CU2HIP_HOST_DEVICE constexpr T& back() noexcept { return items_[Size - 1]; }
  CU2HIP_HOST_DEVICE constexpr const T& back() const noexcept { return items_[Size - 1]; }
  CU2HIP_HOST_DEVICE constexpr const T* cbegin() const noexcept { return begin(); }
  CU2HIP_HOST_DEVICE constexpr const T* cend() const noexcept { return end(); }
  CU2HIP_HOST_DEVICE constexpr size_t size() const noexcept { return Size; }
  CU2HIP_HOST_DEVICE constexpr size_t max_size() const noexcept { return Size; }
  CU2HIP_HOST_DEVICE constexpr bool empty() const noexcept { return Size == 0; }

  CU2HIP_HOST_DEVICE constexpr void fill(const T& value) {
    for (T& item : *this) item = value;
  }
  CU2HIP_HOST_DEVICE constexpr void swap(array& other) { std::swap(items_, other.items_); }

  CU2HIP_HOST_DEVICE constexpr bool operator==(const array& other) const {
    for (size_t i = 0; i != Size; ++i) {
      if (!(items_[i] == other[i])) return false;
    }
    return true;
  }
  CU2HIP_HOST_DEVICE constexpr bool operator<(const array& other) const {
    for (size_t i = 0; i != Size; ++i) {
      if (items_[i] < other[i]) return true;
      if (other[i] < items_[i]) return false;
    }
    return false;
  }

 private:
  // Device code cannot throw, so a bad index ends the kernel or the program.
  static CU2HIP_HOST_DEVICE constexpr size_t checked(size_t i) {
    if (i < Size) return i;
#if defined(CU2HIP_DETAIL_NVIDIA_PASS)
    __trap();
#else
    __builtin_trap();
#endif
    return 0;
  }
};

#if __cplusplus >= 201703L
template <class T, class... Rest>
CU2HIP_DETAIL_GUIDE array(T, Rest...) -> array<T, 1 + sizeof...(Rest)>;
#endif

template <class T, size_t Size>
CU2HIP_HOST_DEVICE constexpr void swap(array<T, Size>& left, array<T, Size>& right) {
  left.swap(right);
}

CU2HIP_DETAIL_COMPARISONS((class T, size_t Size), (array<T, Size>), (array<T, Size>))
CU2HIP_DETAIL_GETS((class T, size_t Size), (array<T, Size>), from[Index])

}  // namespace std
}  // namespace cu2hip

template <class T, ::std::size_t Size>
struct std::tuple_size<cu2hip::std::array<T, Size>>
    : ::std::integral_constant<::std::size_t, Size> {};
template <::std::size_t Index, class T, ::std::size_t Size>
struct std::tuple_element<Index, cu2hip::std::array<T, Size>>
    : ::std::enable_if<(Index < Size), T> {};
// NOLINTEND(performance-noexcept-swap,bugprone-std-namespace-modification)
