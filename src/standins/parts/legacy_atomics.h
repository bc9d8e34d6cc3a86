// The atomic functions, with exactly CUDA's overloads: the one chosen gives a site its type, and
// programs define for themselves those that their architecture lacks.
#pragma once

#if defined(__CUDA_ARCH__)
#define __CU2HIP_ARCH_FROM(first) (__CUDA_ARCH__ >= first)
#else
#define __CU2HIP_ARCH_FROM(first) 1
#endif

#if __CU2HIP_ARCH_FROM(600)
#define __CU2HIP_ATOMIC(name, T, ...)                 \
  __device__ T name(T* address, __VA_ARGS__);         \
  __device__ T name##_block(T* address, __VA_ARGS__); \
  __device__ T name##_system(T* address, __VA_ARGS__)
#else
#define __CU2HIP_ATOMIC(name, T, ...) __device__ T name(T* address, __VA_ARGS__)
#endif
#define __CU2HIP_UPDATE(name, T) __CU2HIP_ATOMIC(name, T, T value)
#define __CU2HIP_INTEGER_UPDATES(name) \
  __CU2HIP_UPDATE(name, int);          \
  __CU2HIP_UPDATE(name, unsigned);     \
  __CU2HIP_UPDATE(name, unsigned long long)

__CU2HIP_INTEGER_UPDATES(atomicAdd);
__CU2HIP_INTEGER_UPDATES(atomicExch);
__CU2HIP_INTEGER_UPDATES(atomicMin);
__CU2HIP_INTEGER_UPDATES(atomicMax);
__CU2HIP_INTEGER_UPDATES(atomicAnd);
__CU2HIP_INTEGER_UPDATES(atomicOr);
__CU2HIP_INTEGER_UPDATES(atomicXor);
__CU2HIP_UPDATE(atomicAdd, float);
__CU2HIP_UPDATE(atomicExch, float);
__CU2HIP_UPDATE(atomicSub, int);
__CU2HIP_UPDATE(atomicSub, unsigned);
__CU2HIP_UPDATE(atomicInc, unsigned);
__CU2HIP_UPDATE(atomicDec, unsigned);
__CU2HIP_UPDATE(atomicMin, long long);
__CU2HIP_UPDATE(atomicMax, long long);
__CU2HIP_UPDATE(atomicAnd, long long);
__CU2HIP_UPDATE(atomicOr, long long);
__CU2HIP_UPDATE(atomicXor, long long);
__CU2HIP_ATOMIC(atomicCAS, int, int compare, int value);
__CU2HIP_ATOMIC(atomicCAS, unsigned, unsigned compare, unsigned value);
__CU2HIP_ATOMIC(atomicCAS, unsigned long long, unsigned long long compare,
                unsigned long long value);

#if __CU2HIP_ARCH_FROM(600)
__CU2HIP_UPDATE(atomicAdd, double);
#endif
#if __CU2HIP_ARCH_FROM(700)
__device__ unsigned short atomicCAS(unsigned short* address, unsigned short compare,
                                    unsigned short value);
#endif
#if __CU2HIP_ARCH_FROM(900)
__CU2HIP_UPDATE(atomicAdd, float2);
__CU2HIP_UPDATE(atomicAdd, float4);
#endif
