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
__device__ void __threadfence(), __threadfence_block(), __threadfence_system();
__device__ void __barrier_sync(unsigned barrier), __barrier_sync_count(unsigned barrier, unsigned);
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

__device__ int __popc(unsigned), __popcll(unsigned long long), __ffs(int), __ffsll(long long),
    __clz(int), __clzll(long long);
__device__ int __mul24(int, int), __mulhi(int, int), __hadd(int, int), __rhadd(int, int);
__device__ unsigned __brev(unsigned), __fns(unsigned, unsigned, int),
    __byte_perm(unsigned, unsigned, unsigned), __umul24(unsigned, unsigned),
    __umulhi(unsigned, unsigned), __uhadd(unsigned, unsigned), __urhadd(unsigned, unsigned),
    __sad(int, int, unsigned), __usad(unsigned, unsigned, unsigned);
__device__ unsigned __funnelshift_l(unsigned, unsigned, unsigned),
    __funnelshift_lc(unsigned, unsigned, unsigned), __funnelshift_r(unsigned, unsigned, unsigned),
    __funnelshift_rc(unsigned, unsigned, unsigned);
__device__ long long __mul64hi(long long, long long);
__device__ unsigned long long __brevll(unsigned long long),
    __umul64hi(unsigned long long, unsigned long long);

#define __CU2HIP_ADDRESS_SPACE(space, Space)                \
  __device__ unsigned __is##Space(const void*);             \
  __device__ size_t __cvta_generic_to_##space(const void*); \
  __device__ void* __cvta_##space##_to_generic(size_t)
__CU2HIP_ADDRESS_SPACE(global, Global);
__CU2HIP_ADDRESS_SPACE(shared, Shared);
__CU2HIP_ADDRESS_SPACE(constant, Constant);
__CU2HIP_ADDRESS_SPACE(local, Local);
__CU2HIP_ADDRESS_SPACE(grid_constant, GridConstant);
