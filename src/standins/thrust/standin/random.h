// Thrust's random numbers. The standard header would double the time of a parse.
#pragma once

#include <cuda_runtime.h>

namespace thrust {
namespace random {

struct default_random_engine {
  using result_type = unsigned;
  static constexpr unsigned min = 1, max = 2147483646;
  __CU2HIP_BOTH explicit default_random_engine(unsigned seed = 1);
  __CU2HIP_BOTH void seed(unsigned = 1), discard(unsigned long long);
  __CU2HIP_BOTH unsigned operator()();
};
using minstd_rand = default_random_engine;
using ranlux24 = default_random_engine;
using ranlux48 = default_random_engine;
using taus88 = default_random_engine;

#define __CU2HIP_DISTRIBUTION(name, Default)   \
  template <class T = Default>                 \
  struct name {                                \
    __CU2HIP_BOTH explicit name(T = 0, T = 1); \
    template <class Engine>                    \
    __CU2HIP_BOTH T operator()(Engine&);       \
  }
__CU2HIP_DISTRIBUTION(uniform_int_distribution, int);
__CU2HIP_DISTRIBUTION(uniform_real_distribution, double);
__CU2HIP_DISTRIBUTION(normal_distribution, double);

}  // namespace random
using namespace random;
}  // namespace thrust
