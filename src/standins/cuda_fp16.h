// Half precision, with its atomics on the architectures that have them.
#pragma once

#define __CUDA_FP16_H__
#define __CUDA_FP16_TYPES_EXIST__

#include "parts/small_floats.h"

__CU2HIP_SMALL_TYPES(__half, __half2);
__CU2HIP_SMALL_FUNCTIONS(__half, __half2, half);
typedef __half half, nv_half, __nv_half;
typedef __half2 half2, nv_half2, __nv_half2;

#ifdef __CUDA__
__CU2HIP_SHUFFLES(__half);
__CU2HIP_SHUFFLES(__half2);
#if __CU2HIP_ARCH_FROM(600)
__device__ __half2 atomicAdd(__half2* address, __half2 value);
#endif
#if __CU2HIP_ARCH_FROM(700)
__device__ __half atomicAdd(__half* address, __half value);
#endif
#endif
