// What <cuda/std/utility> becomes. Both GPU compilers let device code call the host library's move
// and forward; its swap and pair are host-only, and its pair is not trivially copyable.
#pragma once

#include <utility>

#include "detail/platform.hpp"
#include "std_type_traits.hpp"

// The four comparisons that follow from == and <. `head` declares the template's parameters.
#define CU2HIP_DETAIL_UNWRAP(...) __VA_ARGS__
#define CU2HIP_DETAIL_COMPARISON(head, Left, Right, op, result)                        \
  template <CU2HIP_DETAIL_UNWRAP head>                                                 \
  CU2HIP_HOST_DEVICE constexpr bool operator op(const CU2HIP_DETAIL_UNWRAP Left& a,    \
                                                const CU2HIP_DETAIL_UNWRAP Right& b) { \
    return result;                                                                     \
  }
#define CU2HIP_DETAIL_COMPARISONS(head, Left, Right)         \
  CU2HIP_DETAIL_COMPARISON(head, Left, Right, !=, !(a == b)) \
  CU2HIP_DETAIL_COMPARISON(head, Left, Right, >, b < a)      \
  CU2HIP_DETAIL_COMPARISON(head, Left, Right, <=, !(b < a))  \
  CU2HIP_DETAIL_COMPARISON(head, Left, Right, >=, !(a < b))

// get<Index>() for each kind of reference to a `Holder`, where `element` names a part of `from`.
#define CU2HIP_DETAIL_GET(head, Holder, element, qualifier, reference)                           \
  template <size_t Index, CU2HIP_DETAIL_UNWRAP head>                                             \
  CU2HIP_HOST_DEVICE constexpr qualifier tuple_element_t<Index, CU2HIP_DETAIL_UNWRAP Holder>     \
      reference get(qualifier CU2HIP_DETAIL_UNWRAP Holder reference from) noexcept {             \
    return static_cast<qualifier tuple_element_t<Index, CU2HIP_DETAIL_UNWRAP Holder> reference>( \
        element);                                                                                \
  }
#define CU2HIP_DETAIL_GETS(head, Holder, element)    \
  CU2HIP_DETAIL_GET(head, Holder, element, , &)      \
  CU2HIP_DETAIL_GET(head, Holder, element, const, &) \
  CU2HIP_DETAIL_GET(head, Holder, element, , &&)     \
  CU2HIP_DETAIL_GET(head, Holder, element, const, &&)

// An element's swap may throw, and structured bindings need the specialisations in ::std.
// NOLINTBEGIN(performance-noexcept-swap,bugprone-std-namespace-modification)
namespace cu2hip {
namespace std {

using ::std::forward;
using ::std::index_sequence;
using ::std::index_sequence_for;
using ::std::initializer_list;
using ::std::integer_sequence;
using ::std::make_index_sequence;
using ::std::make_integer_sequence;
using ::std::move;
using ::std::tuple_element;
using ::std::tuple_element_t;
using ::std::tuple_size;

template <class T>
constexpr size_t tuple_size_v = tuple_size<T>::value;

template <class T>
CU2HIP_HOST_DEVICE constexpr const T& as_const(T& object) noexcept {
  return object;
}
template <class T>
void as_const(const T&&) = delete;

template <class Enum>
CU2HIP_HOST_DEVICE constexpr underlying_type_t<Enum> to_underlying(Enum value) noexcept {
  return static_cast<underlying_type_t<Enum>>(value);
}

template <class T, class U = T>
CU2HIP_HOST_DEVICE constexpr T exchange(T& object, U&& value) {
  T old = ::std::move(object);
  object = ::std::forward<U>(value);
  return old;
}

// Two parameters make it less specialised than ::std::swap, so a call that finds both is not
// ambiguous.
template <class T, class U,
          enable_if_t<is_same<T, U>::value && is_move_assignable<T>::value, int> = 0>
CU2HIP_HOST_DEVICE constexpr void swap(T& left, U& right) {
  right = std::exchange(left, ::std::move(right));
}

template <class T, class U, size_t Size>
CU2HIP_HOST_DEVICE constexpr void swap(T (&left)[Size], U (&right)[Size]) {
  for (size_t i = 0; i < Size; ++i) swap(left[i], right[i]);
}

template <class T>
class reference_wrapper;

}  // namespace std

namespace std_detail {

template <class T>
struct unwrapped : std::type_identity<T> {};
template <class T>
struct unwrapped<std::reference_wrapper<T>> : std::type_identity<T&> {};

// What make_pair and make_tuple store for an argument.
template <class T>
using stored_t = typename unwrapped<std::decay_t<T>>::type;

template <class T>
CU2HIP_HOST_DEVICE constexpr void swap_values(T& left, T& right) {
  using std::swap;
  swap(left, right);
}

// libstdc++ 16 builds is_constructible on a host function, which clang refuses while it reads the
// initialiser of a __device__ variable.
template <class T, class... From>
struct constructible : std::bool_constant<__is_constructible(T, From...)> {};

// Leaves assignment trivial unless a member is a reference, which is assigned through.
template <class A, class B, bool = std::is_reference<A>::value || std::is_reference<B>::value>
struct pair_members {
  A first;
  B second;

  template <class X, class Y>
  CU2HIP_HOST_DEVICE constexpr pair_members(X&& a, Y&& b)
      : first(::std::forward<X>(a)), second(::std::forward<Y>(b)) {}
  CU2HIP_HOST_DEVICE constexpr pair_members() : first(), second() {}
};

template <class A, class B>
struct pair_members<A, B, true> : pair_members<A, B, false> {
  using pair_members<A, B, false>::pair_members;
  pair_members(const pair_members&) = default;
  pair_members(pair_members&&) = default;
  CU2HIP_HOST_DEVICE constexpr pair_members& operator=(const pair_members& other) {
    this->first = other.first;
    this->second = other.second;
    return *this;
  }
};

}  // namespace std_detail

namespace std {

template <class A, class B>
struct pair : std_detail::pair_members<A, B> {
 private:
  using members = std_detail::pair_members<A, B>;
  template <class X, class Y>
  using if_constructible =
      enable_if_t<std_detail::constructible<A, X>::value && std_detail::constructible<B, Y>::value,
                  int>;

 public:
  using first_type = A;
  using second_type = B;
  using members::first;
  using members::second;

  template <class X = A,
            enable_if_t<std_detail::constructible<X>::value && std_detail::constructible<B>::value,
                        int> = 0>
  CU2HIP_HOST_DEVICE constexpr pair() : members() {}
  template <class X = A, if_constructible<const X&, const B&> = 0>
  CU2HIP_HOST_DEVICE constexpr pair(const A& a, const B& b) : members(a, b) {}
  template <class X = A, class Y = B, if_constructible<X, Y> = 0>
  CU2HIP_HOST_DEVICE constexpr pair(X&& a, Y&& b)
      : members(::std::forward<X>(a), ::std::forward<Y>(b)) {}
  template <class X, class Y, if_constructible<const X&, const Y&> = 0>
  CU2HIP_HOST_DEVICE constexpr pair(const pair<X, Y>& other) : members(other.first, other.second) {}
  template <class X, class Y, if_constructible<X, Y> = 0>
  CU2HIP_HOST_DEVICE constexpr pair(pair<X, Y>&& other)
      : members(::std::forward<X>(other.first), ::std::forward<Y>(other.second)) {}
  template <class X, class Y, if_constructible<const X&, const Y&> = 0>
  CU2HIP_HOST_DEVICE constexpr pair(const ::std::pair<X, Y>& other)
      : members(other.first, other.second) {}

  template <class X, class Y,
            enable_if_t<is_assignable<A&, const X&>::value && is_assignable<B&, const Y&>::value,
                        int> = 0>
  CU2HIP_HOST_DEVICE constexpr pair& operator=(const pair<X, Y>& other) {
    first = other.first;
    second = other.second;
    return *this;
  }
  template <class X, class Y,
            enable_if_t<is_assignable<A&, X>::value && is_assignable<B&, Y>::value, int> = 0>
  CU2HIP_HOST_DEVICE constexpr pair& operator=(pair<X, Y>&& other) {
    first = ::std::forward<X>(other.first);
    second = ::std::forward<Y>(other.second);
    return *this;
  }

  operator ::std::pair<A, B>() const { return {first, second}; }

  CU2HIP_HOST_DEVICE constexpr void swap(pair& other) {
    std_detail::swap_values(first, other.first);
    std_detail::swap_values(second, other.second);
  }
};

#if __cplusplus >= 201703L
template <class A, class B>
CU2HIP_DETAIL_GUIDE pair(A, B) -> pair<A, B>;
#endif

template <class A, class B>
CU2HIP_HOST_DEVICE constexpr pair<std_detail::stored_t<A>, std_detail::stored_t<B>> make_pair(
    A&& first, B&& second) {
  return {::std::forward<A>(first), ::std::forward<B>(second)};
}

template <class A, class B>
CU2HIP_HOST_DEVICE constexpr void swap(pair<A, B>& left, pair<A, B>& right) {
  left.swap(right);
}

CU2HIP_DETAIL_COMPARISON((class A, class B, class X, class Y), (pair<A, B>), (pair<X, Y>), ==,
                         a.first == b.first && a.second == b.second)
CU2HIP_DETAIL_COMPARISON((class A, class B, class X, class Y), (pair<A, B>), (pair<X, Y>), <,
                         a.first < b.first || (!(b.first < a.first) && a.second < b.second))
CU2HIP_DETAIL_COMPARISONS((class A, class B, class X, class Y), (pair<A, B>), (pair<X, Y>))

}  // namespace std

namespace std_detail {

template <class Pair>
CU2HIP_HOST_DEVICE constexpr auto& member(Pair& from, std::true_type /*is_first*/) {
  return from.first;
}
template <class Pair>
CU2HIP_HOST_DEVICE constexpr auto& member(Pair& from, std::false_type /*is_first*/) {
  return from.second;
}

}  // namespace std_detail

namespace std {
CU2HIP_DETAIL_GETS((class A, class B), (pair<A, B>),
                   std_detail::member(from, bool_constant<Index == 0>{}))
}  // namespace std
}  // namespace cu2hip

template <class A, class B>
struct std::tuple_size<cu2hip::std::pair<A, B>> : ::std::integral_constant<::std::size_t, 2> {};
template <::std::size_t Index, class A, class B>
struct std::tuple_element<Index, cu2hip::std::pair<A, B>>
    : ::std::tuple_element<Index, ::std::pair<A, B>> {};
// NOLINTEND(performance-noexcept-swap,bugprone-std-namespace-modification)
