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
  __CU2HIP_BOTH T operator+(const T&), operator-(const T&), &operator++(T&),                     \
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

#define __CU2HIP_SMALL_BINARY(T, name) __CU2HIP_BOTH T name(T, T), name##_rn(T, T), name##_sat(T, T)

#define __CU2HIP_SMALL_MATH(T, h)                                                              \
  __CU2HIP_BOTH T h##sqrt(T), h##rsqrt(T), h##rcp(T), h##exp(T), h##exp2(T), h##exp10(T),      \
      h##log(T), h##log2(T), h##log10(T), h##sin(T), h##cos(T), h##tanh(T), h##tanh_approx(T), \
      h##floor(T), h##ceil(T), h##trunc(T), h##rint(T)

#define __CU2HIP_SMALL_COMPARISONS(Result, T, h, end)                                              \
  __CU2HIP_BOTH Result h##eq##end(T, T), h##ne##end(T, T), h##lt##end(T, T), h##le##end(T, T),     \
      h##gt##end(T, T), h##ge##end(T, T), h##equ##end(T, T), h##neu##end(T, T), h##ltu##end(T, T), \
      h##leu##end(T, T), h##gtu##end(T, T), h##geu##end(T, T)

#define __CU2HIP_SMALL_ARITHMETIC(T, lanes, Truth)                                             \
  __CU2HIP_SMALL_BINARY(T, __hadd##lanes);                                                     \
  __CU2HIP_SMALL_BINARY(T, __hsub##lanes);                                                     \
  __CU2HIP_SMALL_BINARY(T, __hmul##lanes);                                                     \
  __CU2HIP_SMALL_MATH(T, h##lanes);                                                            \
  __CU2HIP_SMALL_COMPARISONS(Truth, T, __h, lanes);                                            \
  __CU2HIP_BOTH Truth __hisnan##lanes(T);                                                      \
  __CU2HIP_BOTH T __h##lanes##div(T, T), __hfma##lanes(T, T, T), __hfma##lanes##_sat(T, T, T), \
      __hfma##lanes##_relu(T, T, T), __hneg##lanes(T), __habs##lanes(T), __hmin##lanes(T, T),  \
      __hmax##lanes(T, T), __hmin##lanes##_nan(T, T), __hmax##lanes##_nan(T, T)

#define __CU2HIP_SMALL_PAIRS(One, Two, name)                                                 \
  __CU2HIP_SMALL_COMPARISONS(bool, Two, __hb, 2);                                            \
  __CU2HIP_SMALL_COMPARISONS(unsigned, Two, __h, 2_mask);                                    \
  __CU2HIP_BOTH Two __low2##name##2(Two), __high2##name##2(Two), __lows2##name##2(Two, Two), \
      __highs2##name##2(Two, Two), __lowhigh2highlow(Two), __hcmadd(Two, Two, Two)

#define __CU2HIP_SMALL_CONVERSION(One, name, other, Other)                          \
  __CU2HIP_BOTH One __##other##2##name##_rn(Other), __##other##2##name##_rz(Other), \
      __##other##2##name##_ru(Other), __##other##2##name##_rd(Other);               \
  __CU2HIP_BOTH Other __##name##2##other##_rn(One), __##name##2##other##_rz(One),   \
      __##name##2##other##_ru(One), __##name##2##other##_rd(One)

#define __CU2HIP_SMALL_FUNCTIONS(One, Two, name)                                              \
  __CU2HIP_SMALL_ARITHMETIC(One, , bool);                                                     \
  __CU2HIP_SMALL_ARITHMETIC(Two, 2, Two);                                                     \
  __CU2HIP_SMALL_PAIRS(One, Two, name);                                                       \
  __CU2HIP_BOTH int __hisinf(One);                                                            \
  __CU2HIP_BOTH signed char __##name##2char_rz(One);                                          \
  __CU2HIP_BOTH unsigned char __##name##2uchar_rz(One);                                       \
  __CU2HIP_SMALL_CONVERSION(One, name, ll, long long);                                        \
  __CU2HIP_SMALL_CONVERSION(One, name, ull, unsigned long long);                              \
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
