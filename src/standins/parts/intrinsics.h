// The built-in variables, and the functions on threads, warps, bits and memory.
#pragma once

extern const __device__ uint3 threadIdx, blockIdx;
extern const __device__ dim3 blockDim, gridDim;
constexpr __device__ int warpSize = 32;

// clang has the plain barrier built in, but only when it reads for the device.
#if !__has_builtin(__syncthreads)
__device__ void __syncthreads();
#endif
__device__ int __syncthreads_count(int), __syncthreads_and(int), __syncthreads_or(int);
__device__ void __syncwarp(unsigned mask = 0xffffffff);
__device__ void __threadfence(), __threadfence_block(), __threadfence_system(),
    __threadfence_cluster();
__device__ void __nanosleep(unsigned), __trap(), __brkpt(), __prof_trigger(int);
__device__ long long clock64();

__device__ unsigned __activemask(), __ballot(int), __ballot_sync(unsigned mask, int);
__device__ int __all(int), __all_sync(unsigned mask, int), __any(int),
    __any_sync(unsigned mask, int), __uni_sync(unsigned mask, int);

#define __CU2HIP_SHUFFLE(name, T, Lane)             \
  __device__ T name(T value, Lane, int width = 32); \
  __device__ T name##_sync(unsigned mask, T value, Lane, int width = 32)
#define __CU2HIP_SHUFFLES(T)                  \
  __CU2HIP_SHUFFLE(__shfl, T, int);           \
  __CU2HIP_SHUFFLE(__shfl_up, T, unsigned);   \
  __CU2HIP_SHUFFLE(__shfl_down, T, unsigned); \
  __CU2HIP_SHUFFLE(__shfl_xor, T, int)
#define __CU2HIP_WARP_VALUE(T)                                  \
  __CU2HIP_SHUFFLES(T);                                         \
  __device__ unsigned __match_any_sync(unsigned mask, T value); \
  __device__ unsigned __match_all_sync(unsigned mask, T value, int* all)
__CU2HIP_WARP_VALUE(int);
__CU2HIP_WARP_VALUE(unsigned);
__CU2HIP_WARP_VALUE(long);
__CU2HIP_WARP_VALUE(unsigned long);
__CU2HIP_WARP_VALUE(long long);
__CU2HIP_WARP_VALUE(unsigned long long);
__CU2HIP_WARP_VALUE(float);
__CU2HIP_WARP_VALUE(double);

__device__ int __reduce_add_sync(unsigned mask, int), __reduce_min_sync(unsigned mask, int),
    __reduce_max_sync(unsigned mask, int);
__device__ unsigned __reduce_add_sync(unsigned mask, unsigned),
    __reduce_min_sync(unsigned mask, unsigned), __reduce_max_sync(unsigned mask, unsigned),
    __reduce_and_sync(unsigned mask, unsigned), __reduce_or_sync(unsigned mask, unsigned),
    __reduce_xor_sync(unsigned mask, unsigned);

__device__ int __popc(unsigned), __popcll(unsigned long long), __ffs(int), __ffsll(long long),
    __clz(int), __clzll(long long);
__device__ int __mul24(int, int), __mulhi(int, int), __hadd(int, int), __rhadd(int, int),
    __dp4a(int, int, int);
__device__ unsigned __brev(unsigned), __fns(unsigned, unsigned, int),
    __byte_perm(unsigned, unsigned, unsigned), __umul24(unsigned, unsigned),
    __umulhi(unsigned, unsigned), __uhadd(unsigned, unsigned), __urhadd(unsigned, unsigned),
    __sad(int, int, unsigned), __usad(unsigned, unsigned, unsigned),
    __dp4a(unsigned, unsigned, unsigned);
__device__ unsigned __funnelshift_l(unsigned, unsigned, unsigned),
    __funnelshift_lc(unsigned, unsigned, unsigned), __funnelshift_r(unsigned, unsigned, unsigned),
    __funnelshift_rc(unsigned, unsigned, unsigned);
__device__ long long __mul64hi(long long, long long);
__device__ unsigned long long __brevll(unsigned long long),
    __umul64hi(unsigned long long, unsigned long long);

#define __CU2HIP_PACKED(name) \
  __device__ unsigned __v##name##2(unsigned, unsigned), __v##name##4(unsigned, unsigned)
#define __CU2HIP_PACKED_SIGNS(name) \
  __CU2HIP_PACKED(name##s);         \
  __CU2HIP_PACKED(name##u)
__CU2HIP_PACKED(add);
__CU2HIP_PACKED(sub);
__CU2HIP_PACKED(cmpeq);
__CU2HIP_PACKED(cmpne);
__CU2HIP_PACKED_SIGNS(cmplt);
__CU2HIP_PACKED_SIGNS(cmpgt);
__CU2HIP_PACKED_SIGNS(min);
__CU2HIP_PACKED_SIGNS(max);
__CU2HIP_PACKED_SIGNS(absdiff);

#define __CU2HIP_LOAD(name) \
  template <class T>        \
  __device__ T name(const T* address)
#define __CU2HIP_STORE(name) \
  template <class T>         \
  __device__ void name(T* address, __remove_cv(T) value)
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

__device__ unsigned __isGlobal(const void*), __isShared(const void*), __isConstant(const void*),
    __isLocal(const void*);
__device__ size_t __cvta_generic_to_global(const void*), __cvta_generic_to_shared(const void*);
__device__ void *__cvta_global_to_generic(size_t), *__cvta_shared_to_generic(size_t);

template <class T>
__device__ T tex1Dfetch(cudaTextureObject_t, int);
template <class T>
__device__ T tex1D(cudaTextureObject_t, float);
template <class T>
__device__ T tex2D(cudaTextureObject_t, float, float);
template <class T>
__device__ T tex3D(cudaTextureObject_t, float, float, float);
