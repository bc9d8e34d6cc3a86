// The device functions that clang leaves out of a toolkit, or has only for some types or for newer
// architectures than --cuda-arch names. Each is a template that ends in an empty pack, and so gives
// way to the toolkit's declaration and to a program's own.
#pragma once

#include "require.h"

#define __CU2HIP_LOAD(name)         \
  template <class T, class... None> \
  __device__ T name(const T* address, None...)
#define __CU2HIP_STORE(name)        \
  template <class T, class... None> \
  __device__ void name(T* address, __remove_cv(T) value, None...)
__CU2HIP_LOAD(__ldg);
__CU2HIP_LOAD(__ldca);
__CU2HIP_LOAD(__ldcg);
__CU2HIP_LOAD(__ldcs);
__CU2HIP_LOAD(__ldcv);
__CU2HIP_LOAD(__ldlu);
__CU2HIP_STORE(__stcg);
__CU2HIP_STORE(__stcs);
__CU2HIP_STORE(__stwb);
__CU2HIP_STORE(__stwt);

#define __CU2HIP_WIDE_ATOMICS(scope)                                                       \
  template <class T, __CU2HIP_REQUIRE(sizeof(T) == 16 && alignof(T) >= 16), class... None> \
  __device__ T atomicCAS##scope(T* address, T compare, T value, None...);                  \
  template <class T, __CU2HIP_REQUIRE(sizeof(T) == 16 && alignof(T) >= 16), class... None> \
  __device__ T atomicExch##scope(T* address, T value, None...);                            \
  template <class T, __CU2HIP_REQUIRE(__is_same(T, float2) || __is_same(T, float4)),       \
            class... None>                                                                 \
  __device__ T atomicAdd##scope(T* address, T value, None...)
__CU2HIP_WIDE_ATOMICS();
__CU2HIP_WIDE_ATOMICS(_block);
__CU2HIP_WIDE_ATOMICS(_system);

// `+value` is the int or unsigned that a narrower integer becomes.
#define __CU2HIP_REDUCE(name)                                           \
  template <class T, __CU2HIP_REQUIRE(__is_integral(T)), class... None> \
  __device__ auto name(unsigned mask, T value, None...) -> decltype(+value)
__CU2HIP_REDUCE(__reduce_add_sync);
__CU2HIP_REDUCE(__reduce_min_sync);
__CU2HIP_REDUCE(__reduce_max_sync);
__CU2HIP_REDUCE(__reduce_and_sync);
__CU2HIP_REDUCE(__reduce_or_sync);
__CU2HIP_REDUCE(__reduce_xor_sync);

#define __CU2HIP_FALLBACK(Result, name) \
  template <class... A>                 \
  __device__ Result name(A...)
__CU2HIP_FALLBACK(unsigned, __isCtaShared);
__CU2HIP_FALLBACK(unsigned, __isClusterShared);
__CU2HIP_FALLBACK(unsigned, __clusterDimIsSpecified);
__CU2HIP_FALLBACK(unsigned, __clusterRelativeBlockRank);
__CU2HIP_FALLBACK(unsigned, __clusterSizeInBlocks);
__CU2HIP_FALLBACK(unsigned, __cluster_query_shared_rank);
__CU2HIP_FALLBACK(dim3, __clusterDim);
__CU2HIP_FALLBACK(dim3, __clusterIdx);
__CU2HIP_FALLBACK(dim3, __clusterGridDimInClusters);
__CU2HIP_FALLBACK(dim3, __clusterRelativeBlockIdx);
__CU2HIP_FALLBACK(void*, __cluster_map_shared_rank);
__CU2HIP_FALLBACK(uint2, __cluster_map_shared_multicast);
__CU2HIP_FALLBACK(void, __cluster_barrier_arrive);
__CU2HIP_FALLBACK(void, __cluster_barrier_arrive_relaxed);
__CU2HIP_FALLBACK(void, __cluster_barrier_wait);
__CU2HIP_FALLBACK(void, __threadfence_cluster);

// For bfloat16, which a toolkit gives these from compute capability 8.0 on.
#define __CU2HIP_MULTIPLY_ADD(name)                                  \
  template <class T, __CU2HIP_REQUIRE(__is_class(T)), class... None> \
  __device__ T name(T, T, T, None...)
__CU2HIP_MULTIPLY_ADD(__hfma);
__CU2HIP_MULTIPLY_ADD(__hfma_sat);
__CU2HIP_MULTIPLY_ADD(__hfma_relu);
__CU2HIP_MULTIPLY_ADD(__hfma2);
__CU2HIP_MULTIPLY_ADD(__hfma2_sat);
__CU2HIP_MULTIPLY_ADD(__hfma2_relu);
__CU2HIP_MULTIPLY_ADD(__hcmadd);

// nvcc has these on the host too, where clang has them on the device only.
#if !defined(CU2HIP_NO_TOOLKIT)
#define __CU2HIP_HOST_EXTREME(name)                                                              \
  template <class A, class B, __CU2HIP_REQUIRE(__is_scalar(A) && __is_scalar(B)), class... None> \
  __host__ auto name(A a, B b, None...) -> decltype(a + b)
__CU2HIP_HOST_EXTREME(min);
__CU2HIP_HOST_EXTREME(max);
#endif
#define __CU2HIP_HOST_REAL(name)         \
  template <class... None>               \
  __host__ double name(double, None...); \
  template <class... None>               \
  __host__ float name##f(float, None...)
__CU2HIP_HOST_REAL(rsqrt);
__CU2HIP_HOST_REAL(rcbrt);
__CU2HIP_HOST_REAL(sinpi);
__CU2HIP_HOST_REAL(cospi);
__CU2HIP_HOST_REAL(erfinv);
__CU2HIP_HOST_REAL(erfcinv);
__CU2HIP_HOST_REAL(erfcx);
__CU2HIP_HOST_REAL(normcdf);
__CU2HIP_HOST_REAL(normcdfinv);
