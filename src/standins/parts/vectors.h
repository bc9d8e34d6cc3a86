// The vector types, with CUDA's sizes and alignments since atomics are made of them.
#pragma once

#define __CU2HIP_VECTORS(name, T)                                                 \
  struct name##1 { T x; };                                                        \
  struct __align__(2 * sizeof(T)) name##2 { T x, y; };                            \
  struct name##3 { T x, y, z; };                                                  \
  struct __align__(sizeof(T) < 4 ? 4 * sizeof(T) : 16) name##4 { T x, y, z, w; }; \
  __CU2HIP_BOTH name##1 make_##name##1(T);                                        \
  __CU2HIP_BOTH name##2 make_##name##2(T, T);                                     \
  __CU2HIP_BOTH name##3 make_##name##3(T, T, T);                                  \
  __CU2HIP_BOTH name##4 make_##name##4(T, T, T, T)

__CU2HIP_VECTORS(char, signed char);
__CU2HIP_VECTORS(uchar, unsigned char);
__CU2HIP_VECTORS(short, short);
__CU2HIP_VECTORS(ushort, unsigned short);
__CU2HIP_VECTORS(int, int);
__CU2HIP_VECTORS(uint, unsigned);
__CU2HIP_VECTORS(long, long);
__CU2HIP_VECTORS(ulong, unsigned long);
__CU2HIP_VECTORS(longlong, long long);
__CU2HIP_VECTORS(ulonglong, unsigned long long);
__CU2HIP_VECTORS(float, float);
__CU2HIP_VECTORS(double, double);

typedef float2 cuComplex, cuFloatComplex;
typedef double2 cuDoubleComplex;

struct dim3 {
  unsigned x, y, z;
  __CU2HIP_BOTH constexpr dim3(unsigned x = 1, unsigned y = 1, unsigned z = 1) : x(x), y(y), z(z) {}
  __CU2HIP_BOTH constexpr dim3(uint3 v) : x(v.x), y(v.y), z(v.z) {}
  __CU2HIP_BOTH constexpr operator uint3() const { return {x, y, z}; }
};
