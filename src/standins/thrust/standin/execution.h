// Execution policies, and the one place where an algorithm's step is put on the host or the device.
#pragma once

#include "iterators.h"

namespace thrust {
namespace standin {

template <Side Where>
struct policy {
  static constexpr Side side = Where;
  __CU2HIP_BOTH policy on(cudaStream_t) const;
  template <class Allocator>
  __CU2HIP_BOTH policy operator()(Allocator&&) const;
};

template <class T>
constexpr bool is_policy = false;
template <Side Where>
constexpr bool is_policy<policy<Where>> = true;

template <class Step, class... Arguments>
__global__ void kernel(Arguments... arguments) {
  Step::apply(arguments...);
}

template <class Step, Side Where, class... Arguments>
__CU2HIP_BOTH void run(policy<Where>, Arguments... arguments) {
#ifdef __CUDA__
  if constexpr (Where != host_side) {
    [&]() __host__ { kernel<Step><<<1, 1>>>(arguments...); }();
  } else
#endif
  {
    Step::apply(arguments...);
  }
}

// Without a policy, the first iterator decides, or if it is a counter the others do.
template <class Step, class First, class... Arguments>
__CU2HIP_BOTH void run(First first, Arguments... arguments) {
  constexpr Side side = side_of<First> == either_side ? side_of_all<Arguments...> : side_of<First>;
  run<Step>(policy<side>{}, first, arguments...);
}

}  // namespace standin

constexpr standin::policy<standin::host_side> host, seq;
constexpr standin::policy<standin::device_side> device;
namespace cuda {
constexpr standin::policy<standin::device_side> par, par_nosync;
}

}  // namespace thrust
