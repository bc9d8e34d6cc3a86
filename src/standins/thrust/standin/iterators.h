// Thrust's pointers and iterators. Each says whether it belongs to the host or to the device.
#pragma once

#include "values.h"

namespace thrust {
namespace standin {

// Of several iterators, the greatest decides. With none but counters, Thrust takes the device.
enum Side { either_side, host_side, device_side };

template <class T, class = void>
constexpr Side declared_side = host_side;
template <class T>
constexpr Side declared_side<T, std::void_t<decltype(T::side)>> = T::side;

template <class T, class = void>
constexpr Side side_of = either_side;
template <class T>
constexpr Side side_of<T, std::void_t<typename std::iterator_traits<T>::iterator_category>> =
    declared_side<T>;
template <class... Iterators>
constexpr Side side_of_all = std::max({side_of<Iterators>...});

template <class Iterator>
using value_of = typename std::iterator_traits<Iterator>::value_type;
template <class Iterator>
using reference_of = typename std::iterator_traits<Iterator>::reference;

template <class Self, class Value, class Reference, Side Where>
struct iterator {
  using value_type = std::remove_cv_t<Value>;
  using reference = Reference;
  using pointer = Value*;
  using difference_type = ptrdiff_t;
  using iterator_category = std::random_access_iterator_tag;
  static constexpr Side side = Where;

  __CU2HIP_BOTH Reference operator*() const, operator[](ptrdiff_t) const;
  __CU2HIP_BOTH Self& operator++(), &operator--(), &operator+=(ptrdiff_t), &operator-=(ptrdiff_t);
  __CU2HIP_BOTH Self operator++(int), operator--(int), operator+(ptrdiff_t) const,
                                                       operator-(ptrdiff_t) const;
  template <class Other, __CU2HIP_REQUIRE(__is_class(Other))>
  __CU2HIP_BOTH ptrdiff_t operator-(const Other&) const;
#define __CU2HIP_ITERATOR_COMPARISON(op)                             \
  template <class Other>                                             \
  __CU2HIP_BOTH friend bool operator op(const Self&, const Other&) { \
    return false;                                                    \
  }
  __CU2HIP_ITERATOR_COMPARISON(==)
  __CU2HIP_ITERATOR_COMPARISON(!=)
  __CU2HIP_ITERATOR_COMPARISON(<)
};

}  // namespace standin

// Thrust's proxy allows little that a reference does not.
template <class T>
using device_reference = T&;

template <class T>
struct device_ptr
    : standin::iterator<device_ptr<T>, T, std::add_lvalue_reference_t<T>, standin::device_side> {
  T* raw = nullptr;
  device_ptr() = default;
  __CU2HIP_BOTH device_ptr(std::nullptr_t) {}
  // Not explicit, because here the address of an element is a plain pointer.
  template <class U>
  __CU2HIP_BOTH device_ptr(U* address) : raw(static_cast<T*>(address)) {}
  template <class U>
  __CU2HIP_BOTH device_ptr(const device_ptr<U>& other) : raw(static_cast<T*>(other.raw)) {}
  __CU2HIP_BOTH T* get() const { return raw; }
  __CU2HIP_BOTH T* operator->() const { return raw; }
  __CU2HIP_BOTH explicit operator bool() const;
};

template <class T>
__CU2HIP_BOTH T* raw_pointer_cast(T* address) {
  return address;
}
template <class T>
__CU2HIP_BOTH T* raw_pointer_cast(device_ptr<T> address) {
  return address.raw;
}
template <class T>
__CU2HIP_BOTH T& raw_reference_cast(T& element) {
  return element;
}
template <class T>
__CU2HIP_BOTH device_ptr<T> device_pointer_cast(T* address) {
  return device_ptr<T>(address);
}
template <class T>
__CU2HIP_BOTH device_ptr<T> device_pointer_cast(device_ptr<T> address) {
  return address;
}
template <class T = void>
device_ptr<T> device_malloc(size_t);
template <class T>
device_ptr<T> device_new(size_t = 1);
template <class T>
void device_delete(device_ptr<T>, size_t = 1);
void device_free(device_ptr<void>);

template <class T, class...>
struct counting_iterator : standin::iterator<counting_iterator<T>, T, T, standin::either_side> {
  __CU2HIP_BOTH explicit counting_iterator(T = T());
};

template <class T, class...>
struct constant_iterator : standin::iterator<constant_iterator<T>, T, T, standin::either_side> {
  __CU2HIP_BOTH explicit constant_iterator(T, ptrdiff_t = 0);
};

template <class = void>
struct discard_iterator
    : standin::iterator<discard_iterator<>, __cu2hip_any, __cu2hip_any&, standin::either_side> {
  __CU2HIP_BOTH discard_iterator(ptrdiff_t = 0);
};

template <class Base>
struct reverse_iterator : standin::iterator<reverse_iterator<Base>, standin::value_of<Base>,
                                            standin::reference_of<Base>, standin::side_of<Base>> {
  __CU2HIP_BOTH explicit reverse_iterator(Base = {});
  __CU2HIP_BOTH Base base() const;
};

template <class Base, class Index>
struct permutation_iterator
    : standin::iterator<permutation_iterator<Base, Index>, standin::value_of<Base>,
                        standin::reference_of<Base>, standin::side_of_all<Base, Index>> {
  __CU2HIP_BOTH permutation_iterator(Base, Index);
};

template <class Function, class Base,
          class Result = decltype(std::declval<Function&>()(*std::declval<Base>())), class...>
struct transform_iterator
    : standin::iterator<transform_iterator<Function, Base, Result>, std::decay_t<Result>, Result,
                        standin::side_of<Base>> {
  Base source;
  mutable Function function;
  __CU2HIP_BOTH transform_iterator(Base, Function);
  __CU2HIP_BOTH Result operator*() const { return function(*source); }
  __CU2HIP_BOTH Result operator[](ptrdiff_t) const { return **this; }
};

template <class Tuple>
struct zip_iterator;
template <class... Bases>
struct zip_iterator<tuple<Bases...>>
    : standin::iterator<zip_iterator<tuple<Bases...>>, tuple<standin::value_of<Bases>...>,
                        tuple<standin::reference_of<Bases>...>, standin::side_of_all<Bases...>> {
  __CU2HIP_BOTH zip_iterator(tuple<Bases...> = {});
  __CU2HIP_BOTH tuple<Bases...> get_iterator_tuple() const;
};

template <class T>
__CU2HIP_BOTH counting_iterator<T> make_counting_iterator(T);
template <class T>
__CU2HIP_BOTH constant_iterator<T> make_constant_iterator(T, ptrdiff_t = 0);
__CU2HIP_BOTH discard_iterator<> make_discard_iterator(ptrdiff_t = 0);
template <class Base>
__CU2HIP_BOTH reverse_iterator<Base> make_reverse_iterator(Base);
template <class Base, class Index>
__CU2HIP_BOTH permutation_iterator<Base, Index> make_permutation_iterator(Base, Index);
template <class Base, class Function>
__CU2HIP_BOTH transform_iterator<Function, Base> make_transform_iterator(Base, Function);
template <class... Bases>
__CU2HIP_BOTH zip_iterator<tuple<Bases...>> make_zip_iterator(tuple<Bases...>);
template <class... Bases>
__CU2HIP_BOTH zip_iterator<tuple<Bases...>> make_zip_iterator(Bases...);

}  // namespace thrust
