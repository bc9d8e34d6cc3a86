// The bfloat16 format and its atomics, which recent toolkits have on every architecture.
#pragma once

#define __CUDA_BF16_H__
#define __CUDA_BF16_TYPES_EXIST__

#include <cuda_fp16.h>

__CU2HIP_SMALL_TYPES(__nv_bfloat16, __nv_bfloat162);
__CU2HIP_SMALL_FUNCTIONS(__nv_bfloat16, __nv_bfloat162, bfloat16);
typedef __nv_bfloat16 nv_bfloat16;
typedef __nv_bfloat162 nv_bfloat162;

#ifdef __CUDA__
__CU2HIP_SHUFFLES(__nv_bfloat16);
__CU2HIP_SHUFFLES(__nv_bfloat162);
__device__ __nv_bfloat16 atomicAdd(__nv_bfloat16* address, __nv_bfloat16 value);
__device__ __nv_bfloat162 atomicAdd(__nv_bfloat162* address, __nv_bfloat162 value);
#endif
