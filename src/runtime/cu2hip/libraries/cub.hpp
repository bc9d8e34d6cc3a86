// hipCUB, with CUB's 32-lane warps. hipCUB's own warp is the wave, which has 64 lanes on many GPUs.
// Its wave-sized names are set aside while it is read and declared again here, so that they are
// also right after `using namespace hipcub`, where no rename of `cub::NAME` could reach them.
#pragma once

#define CU2HIP_CUB_WARP_THREADS 32
#define CU2HIP_CUB_LOG_WARP_THREADS 5
#define CU2HIP_CUB_MAX(a, b) ((a) < (b) ? (b) : (a))
#define CU2HIP_CUB_MIN(a, b) ((b) < (a) ? (b) : (a))
#define CU2HIP_CUB_QUOTIENT_FLOOR(x, y) ((x) / (y))
#define CU2HIP_CUB_QUOTIENT_CEILING(x, y) (((x) + (y) - 1) / (y))
#define CU2HIP_CUB_ROUND_DOWN_NEAREST(x, y) (CU2HIP_CUB_QUOTIENT_FLOOR(x, y) * (y))
#define CU2HIP_CUB_ROUND_UP_NEAREST(x, y) (CU2HIP_CUB_QUOTIENT_CEILING(x, y) * (y))
#define CU2HIP_CUB_DEBUG(call) ::cu2hip::cub_detail::cub_debug(call, __FILE__, __LINE__)
#define CU2HIP_CUB_DEBUG_EXIT(call)           \
  if (CU2HIP_CUB_DEBUG(call) != hipSuccess) { \
    ::std::exit(1);                           \
  }

#ifndef CU2HIP_ANALYSIS
#include <hip/hip_runtime.h>

#include <cstdio>
#include <cstdlib>

#if defined(__HIP_PLATFORM_NVIDIA__) && !__has_include(<hipcub/hipcub.hpp>)
#include <cub/cub.cuh>
namespace hipcub = ::cub;
#elif defined(__HIP_PLATFORM_NVIDIA__)
#include <hipcub/hipcub.hpp>
#elif defined(HIPCUB_CONFIG_HPP_)
#warning "hipCUB was included before cu2hip/libraries/cub.hpp, so its warps are waves, not 32 lanes"
#include <hipcub/hipcub.hpp>
#else
#include "cub_warps.hpp"
#endif

// CUB includes these, and code that uses CUB leans on that.
#if __has_include(<thrust/pair.h>)
#include <thrust/iterator/counting_iterator.h>
#include <thrust/iterator/discard_iterator.h>
#include <thrust/iterator/reverse_iterator.h>
#include <thrust/iterator/transform_iterator.h>
#include <thrust/pair.h>
#include <thrust/tuple.h>
#endif

namespace cu2hip {
namespace cub_detail {

inline hipError_t cub_debug(hipError_t error, const char* file, int line) {
#if defined(HIPCUB_STDERR) || defined(CUB_STDERR) || defined(DEBUG) || defined(_DEBUG)
  if (error != hipSuccess) {
    ::std::fprintf(stderr, "%s:%d: %s\n", file, line, hipGetErrorString(error));
  }
#else
  (void)file;
  (void)line;
#endif
  return error;
}

#ifdef __HIP_PLATFORM_NVIDIA__
inline hipError_t cub_debug(cudaError_t error, const char* file, int line) {
  return cub_debug(hipCUDAErrorTohipError(error), file, line);
}
#endif

}  // namespace cub_detail
}  // namespace cu2hip
#endif
