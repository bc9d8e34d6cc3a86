// The types of loosely declared API names, which have only to let the code around them parse.
#pragma once

#include "require.h"

// Reaches every arithmetic type through int alone, so that a switch and the built-in operators have
// one conversion to choose.
struct __cu2hip_constant {
  int value;
  __CU2HIP_BOTH constexpr operator int() const { return value; }
  template <class T, __CU2HIP_REQUIRE(__is_enum(T))>
  __CU2HIP_BOTH constexpr operator T() const {
    return static_cast<T>(value);
  }
  template <class T>
  __CU2HIP_BOTH constexpr operator T*() const {
    return nullptr;
  }
};

struct __cu2hip_any : __cu2hip_constant {
  __cu2hip_any() = default;
  template <class... T>
  __CU2HIP_BOTH constexpr __cu2hip_any(const T&...) : __cu2hip_constant{0} {}
  template <class T, __CU2HIP_REQUIRE(__is_enum(T) || (__is_class(T) && __is_aggregate(T)))>
  __CU2HIP_BOTH operator T() const;
  template <class T>
  __CU2HIP_BOTH operator T*() const;
  template <class T>
  __CU2HIP_BOTH __cu2hip_any& operator|=(const T&);
};

#define __CU2HIP_LOOSE_COMPARISON(op)                                          \
  template <class A, class B,                                                  \
            __CU2HIP_REQUIRE(__is_convertible(A*, const __cu2hip_constant*) || \
                             __is_convertible(B*, const __cu2hip_constant*))>  \
  __CU2HIP_BOTH constexpr bool operator op(const A&, const B&) {               \
    return false;                                                              \
  }
__CU2HIP_LOOSE_COMPARISON(==)
__CU2HIP_LOOSE_COMPARISON(!=)

template <class Stream, class T,
          __CU2HIP_REQUIRE(__is_polymorphic(Stream) && __is_base_of(__cu2hip_constant, T))>
Stream& operator<<(Stream&, const T&);
