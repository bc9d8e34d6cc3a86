// Reductions over a group. The bodies call the operator so that the analysis reaches it.
#pragma once

#include <cooperative_groups.h>

namespace cooperative_groups {

#define __CU2HIP_GROUP_OPERATOR(name)    \
  template <class T>                     \
  struct name {                          \
    __device__ T operator()(T, T) const; \
  }
__CU2HIP_GROUP_OPERATOR(plus);
__CU2HIP_GROUP_OPERATOR(less);
__CU2HIP_GROUP_OPERATOR(greater);
__CU2HIP_GROUP_OPERATOR(bit_and);
__CU2HIP_GROUP_OPERATOR(bit_or);
__CU2HIP_GROUP_OPERATOR(bit_xor);

template <class Group, class T, class Operator>
__device__ auto reduce(const Group&, T value, Operator&& combine) {
  return combine(value, value);
}

template <class Group, class Atomic, class T, class Operator>
__device__ void reduce_update_async(const Group&, Atomic&& total, T value, Operator&&) {
  total.exchange(value);
}

template <class Group, class Atomic, class T, class Operator>
__device__ void reduce_store_async(const Group&, Atomic&& total, T value, Operator&&);

}  // namespace cooperative_groups
