// The parts of PTX that ask the machine: special registers, shared addresses, sleeping, trapping.
// A warp is 32 lanes on any wave size. The host pass must compile them, and traps if one runs.
#pragma once

#include <cstddef>

#include "../warp.hpp"
#include "clock.hpp"
#include "ptx_bits.hpp"

#if defined(CU2HIP_DETAIL_AMD_PASS)
#define CU2HIP_DETAIL_ON_GPU(amd, nvidia) return amd
#elif defined(CU2HIP_DETAIL_NVIDIA_PASS)
#define CU2HIP_DETAIL_ON_GPU(amd, nvidia) return nvidia
#else
#define CU2HIP_DETAIL_ON_GPU(amd, nvidia) __builtin_trap()
#endif

// The rate of AMD's steady counter, which device code cannot ask for.
#if !defined(CU2HIP_WALL_CLOCK_KHZ)
#if defined(__gfx906__) || defined(__gfx908__) || defined(__gfx90a__)
#define CU2HIP_WALL_CLOCK_KHZ 25000
#else
#define CU2HIP_WALL_CLOCK_KHZ 100000
#endif
#endif

namespace cu2hip {
namespace ptx {
namespace machine {
#if defined(CU2HIP_DETAIL_AMD_PASS)
using shared_pointer = __attribute__((address_space(3))) char*;

CU2HIP_INLINE u64_t nanoseconds() {
  return atomic_detail::steady_ticks() * (1000000 / CU2HIP_WALL_CLOCK_KHZ);
}

// A step is 64 cycles, which is under 64 ns. PTX sleeps for a millisecond at most.
CU2HIP_INLINE void sleep_for(u32_t time) {
  for (u32_t slept = 0; slept < time && slept < 1000000; slept += 64) __builtin_amdgcn_s_sleep(1);
}
#elif defined(CU2HIP_DETAIL_NVIDIA_PASS)
CU2HIP_INLINE u32_t multiprocessor() {
  u32_t number;
  asm volatile("mov.u32 %0, %%smid;" : "=r"(number));
  return number;
}

CU2HIP_INLINE u64_t nanoseconds() { return atomic_detail::steady_ticks(); }

CU2HIP_INLINE void sleep_for(u32_t time) {
#if __CUDA_ARCH__ >= 700
  __nanosleep(time);
#endif
}
#endif
}  // namespace machine

// `(void)` marks an argument that the host pass does not use.
#define CU2HIP_DETAIL_INDEX(function, vector)                                     \
  CU2HIP_INLINE u32_t function(int axis) {                                        \
    (void)axis;                                                                   \
    CU2HIP_DETAIL_ON_GPU(CU2HIP_DETAIL_AXIS(vector), CU2HIP_DETAIL_AXIS(vector)); \
  }
#define CU2HIP_DETAIL_AXIS(vector) \
  (axis == 0 ? u32_t(vector.x) : axis == 1 ? u32_t(vector.y) : u32_t(vector.z))
CU2HIP_DETAIL_INDEX(sreg_tid, threadIdx)
CU2HIP_DETAIL_INDEX(sreg_ntid, blockDim)
CU2HIP_DETAIL_INDEX(sreg_ctaid, blockIdx)
CU2HIP_DETAIL_INDEX(sreg_nctaid, gridDim)
#undef CU2HIP_DETAIL_AXIS
#undef CU2HIP_DETAIL_INDEX

CU2HIP_INLINE u32_t sreg_laneid() { return warp::lane_id(); }
CU2HIP_INLINE u32_t sreg_lanemask_eq() { return warp::lanemask_eq(); }
CU2HIP_INLINE u32_t sreg_lanemask_lt() { return warp::lanemask_lt(); }
CU2HIP_INLINE u32_t sreg_lanemask_le() { return warp::lanemask_le(); }
CU2HIP_INLINE u32_t sreg_lanemask_gt() { return warp::lanemask_gt(); }
CU2HIP_INLINE u32_t sreg_lanemask_ge() { return warp::lanemask_ge(); }
CU2HIP_INLINE u32_t sreg_warpid() {
  return (sreg_tid(0) + sreg_ntid(0) * (sreg_tid(1) + sreg_ntid(1) * sreg_tid(2))) / 32;
}
CU2HIP_INLINE u32_t sreg_smid() { CU2HIP_DETAIL_ON_GPU(::__smid(), machine::multiprocessor()); }
CU2HIP_INLINE u64_t sreg_clock64() { CU2HIP_DETAIL_ON_GPU(::clock64(), ::clock64()); }
CU2HIP_INLINE u32_t sreg_clock() { return static_cast<u32_t>(sreg_clock64()); }
CU2HIP_INLINE u64_t sreg_globaltimer() {
  CU2HIP_DETAIL_ON_GPU(machine::nanoseconds(), machine::nanoseconds());
}

CU2HIP_INLINE void sleep_nanoseconds(u32_t time) {
  (void)time;
  CU2HIP_DETAIL_ON_GPU(machine::sleep_for(time), machine::sleep_for(time));
}
CU2HIP_INLINE void abort_kernel() { CU2HIP_DETAIL_ON_GPU(__builtin_trap(), __trap()); }
CU2HIP_INLINE void block_barrier() { CU2HIP_DETAIL_ON_GPU(__syncthreads(), __syncthreads()); }

// CUDA's __cvta functions. A global address is a generic one.
CU2HIP_INLINE ::std::size_t cvta_generic_to_global(const void* pointer) {
  return reinterpret_cast<::std::size_t>(pointer);
}
CU2HIP_INLINE void* cvta_global_to_generic(::std::size_t address) {
  return reinterpret_cast<void*>(address);
}
CU2HIP_INLINE ::std::size_t cvta_generic_to_shared(const void* pointer) {
  (void)pointer;
  CU2HIP_DETAIL_ON_GPU((::std::size_t)(machine::shared_pointer)pointer,
                       __cvta_generic_to_shared(pointer));
}
CU2HIP_INLINE void* cvta_shared_to_generic(::std::size_t offset) {
  (void)offset;
  CU2HIP_DETAIL_ON_GPU((char*)(machine::shared_pointer)offset, __cvta_shared_to_generic(offset));
}

}  // namespace ptx
}  // namespace cu2hip

#undef CU2HIP_DETAIL_ON_GPU
