// Lets code that locks and waits advance on a wave whose lanes share a program counter. Elsewhere,
// on the host and on NVIDIA GPUs, each helper only runs the code that it is given.
#pragma once

#include <new>
#include <type_traits>

#include "detail/lockstep.hpp"

namespace cu2hip {

// All that the wave's lanes did before this is done before any goes on. It emits no instruction.
CU2HIP_INLINE void pin() { atomic_detail::rejoin_wave(); }

// For `if (condition) work();` where other lanes wait for that work. Returns the condition.
CU2HIP_DETAIL_CALLS_EITHER_SIDE
template <class Condition, class Work>
CU2HIP_INLINE bool go_first(const Condition& condition, Work&& work) {
  const bool holds = static_cast<bool>(condition);
  if (holds) work();
  pin();
  return holds;
}

// For `if (condition) waiting(); else work();`.
CU2HIP_DETAIL_CALLS_EITHER_SIDE
template <class Condition, class Waiting, class Work>
CU2HIP_INLINE void else_first(const Condition& condition, Waiting&& waiting, Work&& work) {
  if (!go_first(!static_cast<bool>(condition), work)) waiting();
}

// For an `if` whose sides each sync a warp or a tile once. Each side is cut in two after its sync.
CU2HIP_DETAIL_CALLS_EITHER_SIDE
template <class Condition, class Before, class After, class OtherBefore, class OtherAfter>
CU2HIP_INLINE void meet(const Condition& condition, Before&& before, After&& after,
                        OtherBefore&& other_before, OtherAfter&& other_after) {
  const bool holds = static_cast<bool>(condition);
  holds ? before() : other_before();
  pin();
  holds ? after() : other_after();
}

// Repeats `try_lock` until it succeeds, and then runs `work`, which must free the lock and wait for
// nothing. Lanes that win different locks work together.
CU2HIP_DETAIL_CALLS_EITHER_SIDE
template <class Try, class Work>
CU2HIP_INLINE auto with_lock(Try&& try_lock, Work&& work) -> decltype(void(try_lock())) {
#if defined(CU2HIP_DETAIL_AMD_PASS)
  while (!go_first(try_lock(), work)) {
  }
#else
  while (!try_lock()) {
  }
  work();
#endif
}

// A last parameter for a function that spins on a lock. After each failed try it asks gives_up(),
// and returns if so. By default it never does.
struct attempt {
  bool* missed = nullptr;
  CU2HIP_INLINE bool gives_up() const {
    if (missed) *missed = true;
    return missed != nullptr;
  }
};

// The same, where `lock` hands an attempt to such a function.
CU2HIP_DETAIL_CALLS_EITHER_SIDE
template <class Lock, class Work>
CU2HIP_INLINE auto with_lock(Lock&& lock, Work&& work) -> decltype(lock(attempt{})) {
#if defined(CU2HIP_DETAIL_AMD_PASS)
  with_lock(
      [&] {
        bool missed = false;
        lock(attempt{&missed});
        return !missed;
      },
      work);
#else
  lock(attempt{});
  work();
#endif
}

namespace progress_detail {

#if defined(CU2HIP_DETAIL_AMD_PASS)
// What a lane's work gave, kept until the other lanes have had their turns.
template <class T>
struct result {
  using plain = ::std::remove_cv_t<T>;
  union {
    plain value;
  };
  CU2HIP_INLINE result() {}
  CU2HIP_INLINE ~result() { value.~plain(); }
  template <class Work>
  CU2HIP_INLINE void run(Work& work) {
    ::new (static_cast<void*>(__builtin_addressof(value))) plain(work());
  }
  CU2HIP_INLINE T take() { return static_cast<plain&&>(value); }
};

template <class T>
struct result<T&> {
  T* address = nullptr;
  template <class Work>
  CU2HIP_INLINE void run(Work& work) {
    address = __builtin_addressof(work());
  }
  CU2HIP_INLINE T& take() { return *address; }
};

template <>
struct result<void> {
  template <class Work>
  CU2HIP_INLINE void run(Work& work) {
    work();
  }
  CU2HIP_INLINE void take() {}
};

template <bool Rising, class Work>
CU2HIP_INLINE auto take_turns(unsigned lanes, Work& work) -> decltype(work()) {
  const unsigned lane = __builtin_amdgcn_mbcnt_hi(~0U, __builtin_amdgcn_mbcnt_lo(~0U, 0));
  result<decltype(work())> given;
  for (unsigned long long left = atomic_detail::wave_ballot(true); left;) {
    const unsigned next = Rising ? __builtin_ctzll(left) : 63 - __builtin_clzll(left);
    const unsigned first = next & -lanes;
    if ((lane & -lanes) == first) given.run(work);
    pin();
    left &= ~(((1ULL << lanes) - 1) << first);
  }
  return given.take();
}
#else
CU2HIP_DETAIL_CALLS_EITHER_SIDE
template <bool Rising, class Work>
CU2HIP_INLINE auto take_turns(unsigned /*lanes*/, Work& work) -> decltype(work()) {
  return work();
}
#endif

}  // namespace progress_detail

// Runs `work` for one lane at a time, from the lowest, or for `Lanes` in a row. The work begins and
// ends with no lock held, and holds no barrier or warp function that needs other lanes than those.
template <unsigned Lanes = 1, class Work>
CU2HIP_INLINE decltype(auto) in_turns(Work&& work) {
  static_assert(Lanes && Lanes <= 32 && !(Lanes & (Lanes - 1)), "Lanes is a power of two up to 32");
  return progress_detail::take_turns<true>(Lanes, work);
}

// For one tile of cooperative groups at a time.
CU2HIP_DETAIL_CALLS_EITHER_SIDE
template <class Tile, class Work>
CU2HIP_INLINE decltype(auto) in_turns(const Tile& tile, Work&& work) {
  return progress_detail::take_turns<true>(static_cast<unsigned>(tile.size()), work);
}

// From the highest lane, for work in which lower lanes wait for higher ones.
template <unsigned Lanes = 1, class Work>
CU2HIP_INLINE decltype(auto) in_reverse_turns(Work&& work) {
  static_assert(Lanes && Lanes <= 32 && !(Lanes & (Lanes - 1)), "Lanes is a power of two up to 32");
  return progress_detail::take_turns<false>(Lanes, work);
}

}  // namespace cu2hip
