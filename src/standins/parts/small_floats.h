// What the two 16-bit floating-point formats share. They differ only in their names.
#pragma once

#include <cuda_runtime.h>

#define __CU2HIP_SMALL_OPERATOR(T, op) \
  __CU2HIP_BOTH T operator op(const T&, const T&), &operator op## = (T&, const T&)

#define __CU2HIP_SMALL_OPERATORS(T)                                                              \
  __CU2HIP_SMALL_OPERATOR(T, +);                                                                 \
  __CU2HIP_SMALL_OPERATOR(T, -);                                                                 \
  __CU2HIP_SMALL_OPERATOR(T, *);                                                                 \
  __CU2HIP_SMALL_OPERATOR(T, /);                                                                 \
  __CU2HIP_BOTH T operator-(const T&), &operator++(T&),                                          \
      &operator--(T&), operator++(T&, int), operator--(T&, int);                                 \
  __CU2HIP_BOTH bool operator==(const T&, const T&),                                             \
  operator!=(const T&, const T&), operator<(const T&, const T&), operator>(const T&, const T&),  \
                                                                 operator<=(const T&, const T&), \
                                                                 operator>=(const T&, const T&)

#define __CU2HIP_SMALL_TYPES(One, Two)                       \
  struct __align__(2) One##_raw {                            \
    unsigned short x;                                        \
  };                                                         \
  struct __align__(4) Two##_raw {                            \
    unsigned short x, y;                                     \
  };                                                         \
  struct __align__(2) One {                                  \
    One() = default;                                         \
    template <class T, __CU2HIP_REQUIRE(__is_arithmetic(T))> \
    __CU2HIP_BOTH One(T);                                    \
    __CU2HIP_BOTH One(const One##_raw&);                     \
    __CU2HIP_BOTH operator float() const volatile;           \
    __CU2HIP_BOTH operator One##_raw() const volatile;       \
                                                             \
   protected:                                                \
    unsigned short __x;                                      \
  };                                                         \
  struct __align__(4) Two {                                  \
    One x, y;                                                \
    Two() = default;                                         \
    __CU2HIP_BOTH Two(const One&, const One&);               \
    __CU2HIP_BOTH Two(const Two##_raw&);                     \
    __CU2HIP_BOTH operator Two##_raw() const;                \
  };                                                         \
  __CU2HIP_SMALL_OPERATORS(One);                             \
  __CU2HIP_SMALL_OPERATORS(Two)

#define __CU2HIP_SMALL_ARITHMETIC(T, lanes, Truth)                                                 \
  __CU2HIP_BOTH T __hadd##lanes(T, T), __hsub##lanes(T, T), __hmul##lanes(T, T),                   \
      __h##lanes##div(T, T), __hfma##lanes(T, T, T), __hneg##lanes(T), __habs##lanes(T),           \
      __hmin##lanes(T, T), __hmax##lanes(T, T);                                                    \
  __CU2HIP_BOTH T h##lanes##sqrt(T), h##lanes##rsqrt(T), h##lanes##rcp(T), h##lanes##exp(T),       \
      h##lanes##log(T), h##lanes##sin(T), h##lanes##cos(T), h##lanes##floor(T), h##lanes##ceil(T); \
  __CU2HIP_BOTH Truth __heq##lanes(T, T), __hne##lanes(T, T), __hlt##lanes(T, T),                  \
      __hle##lanes(T, T), __hgt##lanes(T, T), __hge##lanes(T, T), __hisnan##lanes(T)

#define __CU2HIP_SMALL_CONVERSION(One, name, other, Other)                          \
  __CU2HIP_BOTH One __##other##2##name##_rn(Other), __##other##2##name##_rz(Other), \
      __##other##2##name##_ru(Other), __##other##2##name##_rd(Other);               \
  __CU2HIP_BOTH Other __##name##2##other##_rn(One), __##name##2##other##_rz(One),   \
      __##name##2##other##_ru(One), __##name##2##other##_rd(One)

#define __CU2HIP_SMALL_FUNCTIONS(One, Two, name)                                              \
  __CU2HIP_SMALL_ARITHMETIC(One, , bool);                                                     \
  __CU2HIP_SMALL_ARITHMETIC(Two, 2, Two);                                                     \
  __CU2HIP_SMALL_CONVERSION(One, name, float, float);                                         \
  __CU2HIP_SMALL_CONVERSION(One, name, int, int);                                             \
  __CU2HIP_SMALL_CONVERSION(One, name, uint, unsigned);                                       \
  __CU2HIP_SMALL_CONVERSION(One, name, short, short);                                         \
  __CU2HIP_SMALL_CONVERSION(One, name, ushort, unsigned short);                               \
  __CU2HIP_BOTH One __float2##name(float), __double2##name(double), __short_as_##name(short), \
      __ushort_as_##name(unsigned short), __low2##name(Two), __high2##name(Two);              \
  __CU2HIP_BOTH Two __float2##name##2_rn(float), __floats2##name##2_rn(float, float),         \
      __float22##name##2_rn(float2), __halves2##name##2(One, One), make_##name##2(One, One),  \
      __##name##2##name##2(One);                                                              \
  __CU2HIP_BOTH float __##name##2float(One), __low2float(Two), __high2float(Two);             \
  __CU2HIP_BOTH float2 __##name##22float2(Two);                                               \
  __CU2HIP_BOTH short __##name##_as_short(One);                                               \
  __CU2HIP_BOTH unsigned short __##name##_as_ushort(One)
