// nvcc's built-in atomics, which take an order and a scope as plain integers.
#pragma once

#define __NV_ATOMIC_RELAXED 0
#define __NV_ATOMIC_CONSUME 1
#define __NV_ATOMIC_ACQUIRE 2
#define __NV_ATOMIC_RELEASE 3
#define __NV_ATOMIC_ACQ_REL 4
#define __NV_ATOMIC_SEQ_CST 5

#define __NV_THREAD_SCOPE_THREAD 0
#define __NV_THREAD_SCOPE_BLOCK 1
#define __NV_THREAD_SCOPE_CLUSTER 2
#define __NV_THREAD_SCOPE_DEVICE 3
#define __NV_THREAD_SCOPE_SYSTEM 4

#define __CU2HIP_BUILTIN(Result, name, ...)                     \
  template <class T>                                            \
  __device__ Result __nv_atomic_##name(T* address, __VA_ARGS__, \
                                       int scope = __NV_THREAD_SCOPE_SYSTEM)
// Only the address decides the type.
#define __CU2HIP_VALUE __remove_cv(T)
#define __CU2HIP_BUILTIN_UPDATE(name)                                        \
  __CU2HIP_BUILTIN(__CU2HIP_VALUE, fetch_##name, __CU2HIP_VALUE, int order); \
  __CU2HIP_BUILTIN(void, name, __CU2HIP_VALUE, int order)

__CU2HIP_BUILTIN_UPDATE(add);
__CU2HIP_BUILTIN_UPDATE(sub);
__CU2HIP_BUILTIN_UPDATE(and);
__CU2HIP_BUILTIN_UPDATE(or);
__CU2HIP_BUILTIN_UPDATE(xor);
__CU2HIP_BUILTIN_UPDATE(min);
__CU2HIP_BUILTIN_UPDATE(max);
__CU2HIP_BUILTIN(void, load, void* result, int order);
__CU2HIP_BUILTIN(__CU2HIP_VALUE, load_n, int order);
__CU2HIP_BUILTIN(void, store, const void* value, int order);
__CU2HIP_BUILTIN(void, store_n, __CU2HIP_VALUE, int order);
__CU2HIP_BUILTIN(void, exchange, const void* value, void* result, int order);
__CU2HIP_BUILTIN(__CU2HIP_VALUE, exchange_n, __CU2HIP_VALUE, int order);
__CU2HIP_BUILTIN(bool, compare_exchange, void* expected, const void* desired, bool weak,
                 int success, int failure);
__CU2HIP_BUILTIN(bool, compare_exchange_n, void* expected, __CU2HIP_VALUE, bool weak, int success,
                 int failure);
__device__ void __nv_atomic_thread_fence(int order, int scope = __NV_THREAD_SCOPE_SYSTEM);
