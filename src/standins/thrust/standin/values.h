// Thrust's pairs, tuples, function objects and errors: the standard library's wherever those do.
#pragma once

#include <cuda_runtime.h>

#include <algorithm>
#include <complex>
#include <functional>
#include <iostream>
#include <iterator>
#include <memory>
#include <system_error>
#include <tuple>
#include <utility>
#include <vector>

namespace thrust {

using std::complex, std::abs, std::arg, std::conj, std::norm, std::polar, std::exp, std::sqrt;
using std::equal_to, std::not_equal_to, std::less, std::less_equal, std::greater,
    std::greater_equal;
using std::logical_and, std::logical_or, std::logical_not, std::bit_and, std::bit_or, std::bit_xor,
    std::not_fn;
using std::min, std::max, std::swap, std::distance, std::advance, std::next, std::prev,
    std::iterator_traits;
using std::pair, std::make_pair, std::tuple, std::make_tuple, std::get, std::tie,
    std::tuple_element, std::tuple_size;
using std::plus, std::minus, std::multiplies, std::divides, std::modulus, std::negate;
using std::system_error;
namespace system {
using std::system_error;
}

template <class T = void>
struct identity {
  template <class U>
  __CU2HIP_BOTH U operator()(const U&) const;
};
template <class T = void>
struct minimum {
  template <class U, class V>
  __CU2HIP_BOTH U operator()(const U&, const V&) const;
};
template <class T = void>
struct maximum : minimum<T> {};

template <class Argument, class Result>
struct unary_function {
  using argument_type = Argument;
  using result_type = Result;
};
template <class First, class Second, class Result>
struct binary_function {
  using result_type = Result;
};

// Any expression of placeholders is one type, which holds none of the user's code.
namespace placeholders {
struct expression {
  template <class T, class... More>
  __CU2HIP_BOTH T operator()(const T&, const More&...) const;
};
#define __CU2HIP_PLACEHOLDER_OPERATOR(op)                                           \
  template <class A, class B,                                                       \
            __CU2HIP_REQUIRE(__is_same(A, expression) || __is_same(B, expression))> \
  expression operator op(const A&, const B&)
__CU2HIP_PLACEHOLDER_OPERATOR(+);
__CU2HIP_PLACEHOLDER_OPERATOR(-);
__CU2HIP_PLACEHOLDER_OPERATOR(*);
__CU2HIP_PLACEHOLDER_OPERATOR(/);
__CU2HIP_PLACEHOLDER_OPERATOR(%);
__CU2HIP_PLACEHOLDER_OPERATOR(<);
__CU2HIP_PLACEHOLDER_OPERATOR(>);
__CU2HIP_PLACEHOLDER_OPERATOR(<=);
__CU2HIP_PLACEHOLDER_OPERATOR(>=);
__CU2HIP_PLACEHOLDER_OPERATOR(==);
__CU2HIP_PLACEHOLDER_OPERATOR(!=);
constexpr expression _1, _2;
}  // namespace placeholders

}  // namespace thrust
