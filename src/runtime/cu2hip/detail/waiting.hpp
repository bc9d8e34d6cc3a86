// How barriers, latches and semaphores wait, given that a wave's lanes share a program counter.
#pragma once

#include <chrono>

#include "bits.hpp"
#include "clock.hpp"
#include "lockstep.hpp"
#include "target.hpp"

namespace cu2hip {
namespace atomic_detail {

// Every arrival ends in rejoin_wave(). Without it the optimiser may see that the last lane to
// arrive need not wait, give that lane its own path, and run the other lanes' poll first, for ever.
template <class Condition>
CU2HIP_INLINE void poll(Condition is_met) {
  while (!is_met()) target::pause();
}

// Never runs fast. AMD's counter ticks at 100 MHz at most.
CU2HIP_INLINE unsigned long long steady_nanoseconds() {
#if defined(CU2HIP_DETAIL_AMD_PASS)
  return 10 * steady_ticks();
#elif defined(CU2HIP_DETAIL_NVIDIA_PASS)
  return steady_ticks();
#elif defined(CU2HIP_ANALYSIS)
  return 0;
#else
  return ::std::chrono::nanoseconds(::std::chrono::steady_clock::now().time_since_epoch()).count();
#endif
}

// Whether the condition was met in time. It is tried at least once.
template <class Condition, class Duration>
CU2HIP_INLINE bool poll_for(Condition is_met, const Duration& limit) {
  using period = typename Duration::period;
  // nvcc cannot call count() in device code, and the count is a duration's only member.
  const auto count = read_bytes<typename Duration::rep>(&limit);
  const double nanoseconds = 1e9 * static_cast<double>(count) * period::num / period::den;
  for (const auto start = steady_nanoseconds(); !is_met(); target::pause()) {
    if (static_cast<double>(steady_nanoseconds() - start) >= nanoseconds) return false;
  }
  return true;
}

template <class Condition, class TimePoint>
CU2HIP_INLINE bool poll_until(Condition is_met, const TimePoint& deadline) {
  return poll_for(is_met, deadline - TimePoint::clock::now());
}

}  // namespace atomic_detail
}  // namespace cu2hip
