// CUDA's keywords, as clang's attributes in a CUDA unit and as nothing in a plain C++ one.
#pragma once

#ifdef __CUDA__
#define __location__(name) __attribute__((name))
#define __launch_bounds__(...) __attribute__((launch_bounds(__VA_ARGS__)))
#else
#define __location__(name)
#define __launch_bounds__(...)
#define __managed__
#define __grid_constant__
#endif

#define __host__ __location__(host)
#define __device__ __location__(device)
#define __global__ __location__(global)
#define __shared__ __location__(shared)
#define __constant__ __location__(constant)
#define __forceinline__ __inline__ __attribute__((always_inline))
#define __align__(bytes) __attribute__((aligned(bytes)))
#define __builtin_align__(bytes) __align__(bytes)
#define __device_builtin__
#define CUDARTAPI
#define CUDART_CB
#define CUDAAPI

#define __CU2HIP_BOTH __host__ __device__
