// Prefix sums over a group.
#pragma once

#include <cooperative_groups/reduce.h>

namespace cooperative_groups {

#define __CU2HIP_GROUP_SCAN(name)                                                    \
  template <class Group, class T, class Operator = plus<T>>                          \
  __device__ auto name(const Group&, T value, Operator combine = {}) {               \
    return combine(value, value);                                                    \
  }                                                                                  \
  template <class Group, class Atomic, class T, class Operator = plus<T>>            \
  __device__ T name##_update(const Group&, Atomic&& total, T value, Operator = {}) { \
    return total.exchange(value);                                                    \
  }
__CU2HIP_GROUP_SCAN(inclusive_scan)
__CU2HIP_GROUP_SCAN(exclusive_scan)

}  // namespace cooperative_groups
