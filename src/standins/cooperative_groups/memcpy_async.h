// Copies that a group makes together.
#pragma once

#include <cooperative_groups.h>

namespace cooperative_groups {

template <class Group, class... Sizes>
__device__ void memcpy_async(const Group&, void* to, const Sizes&...);
template <class Group>
__device__ void wait(const Group&);
template <unsigned Stage, class Group>
__device__ void wait_prior(const Group&);

}  // namespace cooperative_groups
