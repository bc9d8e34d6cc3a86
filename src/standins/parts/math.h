// The mathematics that CUDA adds to C's. C's own needs no device twin, because the parse lets
// device code call host functions.
#pragma once

#define __CU2HIP_MIN_MAX(Result, A, B) __CU2HIP_BOTH Result min(A, B), max(A, B)
#define __CU2HIP_INTEGER_MIN_MAX(T)                     \
  __CU2HIP_MIN_MAX(T, T, T);                            \
  __CU2HIP_MIN_MAX(unsigned T, unsigned T, unsigned T); \
  __CU2HIP_MIN_MAX(unsigned T, unsigned T, T);          \
  __CU2HIP_MIN_MAX(unsigned T, T, unsigned T)
__CU2HIP_INTEGER_MIN_MAX(int);
__CU2HIP_INTEGER_MIN_MAX(long);
__CU2HIP_INTEGER_MIN_MAX(long long);
__CU2HIP_MIN_MAX(float, float, float);
__CU2HIP_MIN_MAX(double, double, double);
__CU2HIP_MIN_MAX(double, float, double);
__CU2HIP_MIN_MAX(double, double, float);
__device__ unsigned umin(unsigned, unsigned), umax(unsigned, unsigned);
__device__ long long llmin(long long, long long), llmax(long long, long long);
__device__ unsigned long long ullmin(unsigned long long, unsigned long long),
    ullmax(unsigned long long, unsigned long long);

#define __CU2HIP_REAL(name)                   \
  __CU2HIP_BOTH double name(double) noexcept; \
  __CU2HIP_BOTH float name##f(float) noexcept
__CU2HIP_REAL(rcbrt);
__CU2HIP_REAL(erfinv);
__CU2HIP_REAL(erfcinv);
__CU2HIP_REAL(erfcx);
__CU2HIP_REAL(normcdf);
__CU2HIP_REAL(normcdfinv);
__CU2HIP_REAL(cyl_bessel_i0);
__CU2HIP_REAL(cyl_bessel_i1);
// Recent C libraries have these, and a function for both sides could not overload theirs.
__device__ double rsqrt(double), sinpi(double), cospi(double);
__device__ float rsqrtf(float), sinpif(float), cospif(float);
__device__ double rhypot(double, double), norm3d(double, double, double),
    rnorm3d(double, double, double);
__device__ float rhypotf(float, float), norm3df(float, float, float), rnorm3df(float, float, float);
__device__ double norm4d(double, double, double, double), rnorm4d(double, double, double, double),
    norm(int, const double*), rnorm(int, const double*), fdivide(double, double);
__device__ float norm4df(float, float, float, float), rnorm4df(float, float, float, float),
    normf(int, const float*), rnormf(int, const float*);
__device__ void sincospi(double, double*, double*), sincospif(float, float*, float*),
    __sincosf(float, float*, float*), sincos(float, float*, float*),
    sincospi(float, float*, float*);
__device__ float __expf(float), __exp10f(float), __logf(float), __log2f(float), __log10f(float),
    __sinf(float), __cosf(float), __tanf(float), __powf(float, float), __saturatef(float),
    __fdividef(float, float), fdividef(float, float), __frsqrt_rn(float);

__device__ int __float_as_int(float), __double2hiint(double), __double2loint(double);
__device__ unsigned __float_as_uint(float);
__device__ long long __double_as_longlong(double);
__device__ float __int_as_float(int), __uint_as_float(unsigned);
__device__ double __longlong_as_double(long long), __hiloint2double(int, int);

#define __CU2HIP_ROUNDED(Result, name, ...)                                                 \
  __device__ Result name##_rn(__VA_ARGS__), name##_rz(__VA_ARGS__), name##_ru(__VA_ARGS__), \
      name##_rd(__VA_ARGS__)
#define __CU2HIP_ROUNDED_CONVERSIONS(real, Real, integer, Integer) \
  __CU2HIP_ROUNDED(Integer, __##real##2##integer, Real);           \
  __CU2HIP_ROUNDED(Real, __##integer##2##real, Integer)
#define __CU2HIP_INTEGER_CONVERSIONS(real, Real)            \
  __CU2HIP_ROUNDED_CONVERSIONS(real, Real, int, int);       \
  __CU2HIP_ROUNDED_CONVERSIONS(real, Real, uint, unsigned); \
  __CU2HIP_ROUNDED_CONVERSIONS(real, Real, ll, long long);  \
  __CU2HIP_ROUNDED_CONVERSIONS(real, Real, ull, unsigned long long)
#define __CU2HIP_ROUNDED_ARITHMETIC(prefix, T) \
  __CU2HIP_ROUNDED(T, prefix##add, T, T);      \
  __CU2HIP_ROUNDED(T, prefix##sub, T, T);      \
  __CU2HIP_ROUNDED(T, prefix##mul, T, T);      \
  __CU2HIP_ROUNDED(T, prefix##div, T, T);      \
  __CU2HIP_ROUNDED(T, prefix##rcp, T);         \
  __CU2HIP_ROUNDED(T, prefix##sqrt, T)
__CU2HIP_INTEGER_CONVERSIONS(float, float);
__CU2HIP_INTEGER_CONVERSIONS(double, double);
__CU2HIP_ROUNDED_ARITHMETIC(__f, float);
__CU2HIP_ROUNDED_ARITHMETIC(__d, double);
__CU2HIP_ROUNDED(float, __double2float, double);
__CU2HIP_ROUNDED(float, __fmaf, float, float, float);
__CU2HIP_ROUNDED(float, __fmaf_ieee, float, float, float);
__CU2HIP_ROUNDED(double, __fma, double, double, double);
