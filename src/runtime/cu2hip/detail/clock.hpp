// The GPU's steady counter, which the timed waits and PTX's %globaltimer read.
#pragma once

#include "platform.hpp"

namespace cu2hip {
namespace atomic_detail {

#if defined(CU2HIP_DETAIL_AMD_PASS)
// Device code cannot ask for the rate.
CU2HIP_INLINE unsigned long long steady_ticks() {
#if __has_builtin(__builtin_readsteadycounter)
  return __builtin_readsteadycounter();
#elif defined(__GFX11__) || defined(__GFX12__)
  constexpr unsigned get_real_time = 0x83;  // These ask for the counter by message.
  return __builtin_amdgcn_s_sendmsg_rtnl(get_real_time);
#else
  return __builtin_amdgcn_s_memrealtime();
#endif
}
#elif defined(CU2HIP_DETAIL_NVIDIA_PASS)
// A tick is a nanosecond.
CU2HIP_INLINE unsigned long long steady_ticks() {
  unsigned long long now;
  asm volatile("mov.u64 %0, %%globaltimer;" : "=l"(now));
  return now;
}
#endif

}  // namespace atomic_detail
}  // namespace cu2hip
