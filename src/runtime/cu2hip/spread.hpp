// Gives each warp of a block a wave of its own, so that warps can wait for one another. On a
// 64-lane GPU the launch has twice the threads, and the upper half of each wave ends at once:
//
//   __global__ void kernel() { CU2HIP_SPREAD_KERNEL; ... }
//   kernel<<<grid, cu2hip::spread::block(threads)>>>();
//
// Elsewhere nothing changes.
#pragma once

#include "detail/platform.hpp"

namespace cu2hip {
namespace spread {

#if defined(__HIP__) && !defined(CU2HIP_ANALYSIS)
namespace detail {

__device__ inline bool is_wide() {
#if defined(CU2HIP_DETAIL_AMD_PASS) && __has_builtin(__builtin_amdgcn_wavefrontsize)
  return __builtin_amdgcn_wavefrontsize() == 64;
#elif defined(CU2HIP_DETAIL_AMD_PASS)
  return __AMDGCN_WAVEFRONT_SIZE == 64;
#else
  return false;
#endif
}
__device__ inline unsigned width() { return is_wide() ? ::blockDim.x / 2 : +::blockDim.x; }
__device__ inline unsigned launched_rank() {
  return (::threadIdx.z * ::blockDim.y + ::threadIdx.y) * ::blockDim.x + ::threadIdx.x;
}
__device__ inline unsigned rank() { return launched_rank() / 64 * 32 + launched_rank() % 32; }
__device__ inline bool is_one_row() { return ::blockDim.y * ::blockDim.z == 1; }

__device__ inline dim3 index() {
  if (!is_wide()) return {::threadIdx.x, ::threadIdx.y, ::threadIdx.z};
  if (is_one_row()) return {rank(), 0, 0};
  return {rank() % width(), rank() / width() % ::blockDim.y, rank() / width() / ::blockDim.y};
}
__device__ inline dim3 extent() { return {width(), ::blockDim.y, ::blockDim.z}; }

template <dim3 (*Read)()>
struct coordinates {
  __declspec(property(get = get_x)) unsigned x;
  __declspec(property(get = get_y)) unsigned y;
  __declspec(property(get = get_z)) unsigned z;
  static __device__ unsigned get_x() { return Read().x; }
  static __device__ unsigned get_y() { return Read().y; }
  static __device__ unsigned get_z() { return Read().z; }
  __device__ operator dim3() const { return Read(); }
  __device__ operator uint3() const { return make_uint3(get_x(), get_y(), get_z()); }
};

}  // namespace detail

static constexpr detail::coordinates<detail::index> threadIdx{};
static constexpr detail::coordinates<detail::extent> blockDim{};

// Whether this thread was launched only to fill a wave.
__device__ inline bool is_filler() {
  return detail::is_wide() && (detail::launched_rank() % 64 >= 32 ||
                               detail::rank() >= detail::width() * ::blockDim.y * ::blockDim.z);
}

// The size to launch, on the current device. A failed query is left for the launch to report.
inline dim3 block(dim3 threads) {
  int device = 0;
  int lanes = 0;
  if (hipGetDevice(&device) == hipSuccess &&
      hipDeviceGetAttribute(&lanes, hipDeviceAttributeWarpSize, device) == hipSuccess &&
      lanes == 64)
    threads.x *= 2;
  return threads;
}

// For __launch_bounds__, which the host pass must read as the device pass does.
constexpr unsigned bound(unsigned threads) { return threads < 512 ? 2 * threads : 1024; }

#define CU2HIP_SPREAD_INDICES        \
  using ::cu2hip::spread::threadIdx; \
  using ::cu2hip::spread::blockDim
#else
CU2HIP_INLINE constexpr bool is_filler() { return false; }
template <class Size>
constexpr Size block(Size threads) {
  return threads;
}
CU2HIP_INLINE constexpr unsigned bound(unsigned threads) { return threads; }

#define CU2HIP_SPREAD_INDICES static_cast<void>(0)
#endif

}  // namespace spread
}  // namespace cu2hip

// First in the kernel. CU2HIP_SPREAD_INDICES goes first in each function that it calls and that
// reads threadIdx or blockDim.
#define CU2HIP_SPREAD_KERNEL                 \
  if (::cu2hip::spread::is_filler()) return; \
  CU2HIP_SPREAD_INDICES
