// Works out which compiler and pass is reading the runtime, so that no other header has to.
#pragma once

#if __cplusplus < 201402L && !defined(_MSC_VER)
#error "cu2hip needs C++14 or later, and hipcc 5 defaults to C++11: pass -std=c++17"
#endif

#if __has_include("../config.hpp")
#include "../config.hpp"
#endif

#if defined(CU2HIP_ANALYSIS)
// The translator only parses: there are no HIP headers, and both passes use the host back end.
#define CU2HIP_HOST_DEVICE __host__ __device__
#elif defined(__HIP__) || defined(__CUDACC__)
#include <hip/hip_runtime.h>
#define CU2HIP_HOST_DEVICE __host__ __device__
#if defined(__AMDGCN__) && defined(__HIP_DEVICE_COMPILE__)
#define CU2HIP_DETAIL_AMD_PASS 1
#elif defined(__CUDA_ARCH__)
#define CU2HIP_DETAIL_NVIDIA_PASS 1
#endif
#else
#define CU2HIP_HOST_DEVICE
#endif

// Orders are run-time arguments, and only inlining folds them. Debug builds are spared the bulk.
#if defined(__OPTIMIZE__) || defined(__NVCC__)
#define CU2HIP_INLINE CU2HIP_HOST_DEVICE inline __attribute__((always_inline))
#else
#define CU2HIP_INLINE CU2HIP_HOST_DEVICE inline
#endif

// For a parameter that some lanes may not have set. Clang 15 lacks the attribute.
#if defined(CU2HIP_DETAIL_AMD_PASS) && __clang_major__ >= 16
#define CU2HIP_DETAIL_MAYBE_UNSET __attribute__((maybe_undef))
#else
#define CU2HIP_DETAIL_MAYBE_UNSET
#endif

// From clang 22 a deduction guide serves both sides, and may not say so.
#if defined(__clang__) && !defined(__NVCC__) && __clang_major__ >= 22
#define CU2HIP_DETAIL_GUIDE
#else
#define CU2HIP_DETAIL_GUIDE CU2HIP_HOST_DEVICE
#endif

// Before a template that calls what it is given: nvcc checks such a call on the side that never
// runs.
#if defined(__NVCC__)
#define CU2HIP_DETAIL_CALLS_EITHER_SIDE _Pragma("nv_exec_check_disable")
#else
#define CU2HIP_DETAIL_CALLS_EITHER_SIDE
#endif
