// Stands in for every CUB header. The collectives are declarations that keep the element's type;
// the device-wide calls that run a functor do so through Thrust's stand-in.
#pragma once

#define CUB_VERSION 200001

#include <thrust/standin.h>

#include <chrono>
#include <limits>

// Programs rely on CUB to bring this in. It exists only if the tree includes it somewhere.
#if __has_include(<cuda/atomic>)
#include <cuda/atomic>
#endif

#define CubDebug(status) (status)
#define CubDebugExit(status) ((void)(status))

namespace cub {

template <class T>
struct Traits {
  using UnsignedBits =
      std::conditional_t<sizeof(T) <= 2, std::conditional_t<sizeof(T) == 1, uint8_t, uint16_t>,
                         std::conditional_t<sizeof(T) == 4, uint32_t, uint64_t>>;
  __CU2HIP_BOTH static UnsignedBits TwiddleIn(UnsignedBits), TwiddleOut(UnsignedBits);
  __CU2HIP_BOTH static T Max(), Lowest();
};

enum BlockReduceAlgorithm {
  BLOCK_REDUCE_RAKING_COMMUTATIVE_ONLY,
  BLOCK_REDUCE_RAKING,
  BLOCK_REDUCE_WARP_REDUCTIONS
};
enum BlockScanAlgorithm { BLOCK_SCAN_RAKING, BLOCK_SCAN_RAKING_MEMOIZE, BLOCK_SCAN_WARP_SCANS };
enum BlockLoadAlgorithm {
  BLOCK_LOAD_DIRECT,
  BLOCK_LOAD_STRIPED,
  BLOCK_LOAD_VECTORIZE,
  BLOCK_LOAD_TRANSPOSE,
  BLOCK_LOAD_WARP_TRANSPOSE
};
enum BlockStoreAlgorithm {
  BLOCK_STORE_DIRECT,
  BLOCK_STORE_STRIPED,
  BLOCK_STORE_VECTORIZE,
  BLOCK_STORE_TRANSPOSE,
  BLOCK_STORE_WARP_TRANSPOSE
};
enum BlockHistogramAlgorithm { BLOCK_HISTO_SORT, BLOCK_HISTO_ATOMIC };
enum CacheLoadModifier {
  LOAD_DEFAULT,
  LOAD_CA,
  LOAD_CG,
  LOAD_CS,
  LOAD_CV,
  LOAD_LDG,
  LOAD_VOLATILE
};
enum CacheStoreModifier { STORE_DEFAULT, STORE_WB, STORE_CG, STORE_CS, STORE_WT, STORE_VOLATILE };

struct NullType {};
using Sum = thrust::plus<>;
using Equality = thrust::equal_to<>;
using Min = thrust::minimum<>;
using Max = thrust::maximum<>;
template <class T, class = void>
using CountingInputIterator = thrust::counting_iterator<T>;
template <class T, class = void>
using ConstantInputIterator = thrust::constant_iterator<T>;
template <class T, class Function, class Base>
using TransformInputIterator = thrust::transform_iterator<Function, Base, T>;

template <class Key, class Value>
struct KeyValuePair {
  Key key;
  Value value;
};

template <class T>
struct DoubleBuffer {
  T* d_buffers[2];
  int selector;
  __CU2HIP_BOTH DoubleBuffer(T* current = nullptr, T* alternate = nullptr);
  __CU2HIP_BOTH T *Current(), *Alternate();
};

struct CachingDeviceAllocator {
  template <class... A>
  CachingDeviceAllocator(A...);
  cudaError_t DeviceAllocate(void**, size_t, cudaStream_t = 0), DeviceFree(void*);
};

__device__ unsigned LaneId(), WarpId(), LaneMaskLt(), LaneMaskLe(), LaneMaskGt(), LaneMaskGe();
template <CacheLoadModifier, class I>
__device__ thrust::standin::value_of<I> ThreadLoad(I);
template <CacheStoreModifier, class I, class T>
__device__ void ThreadStore(I, T);
template <int Width, class T>
__device__ T ShuffleIndex(T, int lane, unsigned mask);

namespace standin {

struct collective {
  struct TempStorage {};
  collective() = default;
  __device__ collective(TempStorage&);
};

#define __CU2HIP_CUB_MEMBER(Result, name) \
  template <class... A>                   \
  __device__ Result name(A&&...)

template <class T>
struct reduction : collective {
  using collective::collective;
  __CU2HIP_CUB_MEMBER(T, Sum);
  __CU2HIP_CUB_MEMBER(T, Reduce);
  __CU2HIP_CUB_MEMBER(T, HeadSegmentedSum);
  __CU2HIP_CUB_MEMBER(T, TailSegmentedSum);
};

// A scan's prefix callback is where single-pass algorithms keep their atomics.
#define __CU2HIP_CUB_SCAN(name)                                                        \
  template <class... A>                                                                \
  __device__ void name(A&&... arguments) {                                             \
    (thrust::standin::call_if_callable(arguments, thrust::standin::result<T>()), ...); \
  }

template <class T>
struct scan : collective {
  using collective::collective;
  __CU2HIP_CUB_SCAN(InclusiveSum)
  __CU2HIP_CUB_SCAN(ExclusiveSum)
  __CU2HIP_CUB_SCAN(InclusiveScan)
  __CU2HIP_CUB_SCAN(ExclusiveScan)
  __CU2HIP_CUB_MEMBER(T, Broadcast);
};

struct rearrangement : collective {
  using collective::collective;
  __CU2HIP_CUB_MEMBER(void, Load);
  __CU2HIP_CUB_MEMBER(void, Store);
  __CU2HIP_CUB_MEMBER(void, Sort);
  __CU2HIP_CUB_MEMBER(void, SortDescending);
  __CU2HIP_CUB_MEMBER(void, SortBlockedToStriped);
  __CU2HIP_CUB_MEMBER(void, BlockedToStriped);
  __CU2HIP_CUB_MEMBER(void, StripedToBlocked);
  __CU2HIP_CUB_MEMBER(void, FlagHeads);
  __CU2HIP_CUB_MEMBER(void, FlagTails);
  __CU2HIP_CUB_MEMBER(void, InitHistogram);
  __CU2HIP_CUB_MEMBER(void, Histogram);
  __CU2HIP_CUB_MEMBER(void, Composite);
};

// Calls whichever arguments can be called on an element of the first.
struct use_input {
  template <class I, class... A>
  __device__ static void apply(I input, A... arguments) {
    thrust::standin::read<thrust::standin::nothing>::apply(input, input, arguments...);
  }
};

}  // namespace standin

#define __CU2HIP_CUB_COLLECTIVE(name, ...) \
  struct name : standin::__VA_ARGS__ {     \
    using Base = standin::__VA_ARGS__;     \
    using Base::Base;                      \
  }
template <class T, auto...>
__CU2HIP_CUB_COLLECTIVE(BlockReduce, reduction<T>);
template <class T, auto...>
__CU2HIP_CUB_COLLECTIVE(WarpReduce, reduction<T>);
template <class T, auto...>
__CU2HIP_CUB_COLLECTIVE(BlockScan, scan<T>);
template <class T, auto...>
__CU2HIP_CUB_COLLECTIVE(WarpScan, scan<T>);
template <class T, auto...>
__CU2HIP_CUB_COLLECTIVE(BlockLoad, rearrangement);
template <class T, auto...>
__CU2HIP_CUB_COLLECTIVE(BlockStore, rearrangement);
template <class T, auto...>
__CU2HIP_CUB_COLLECTIVE(BlockExchange, rearrangement);
template <class T, auto...>
__CU2HIP_CUB_COLLECTIVE(BlockDiscontinuity, rearrangement);
template <class T, auto...>
__CU2HIP_CUB_COLLECTIVE(BlockHistogram, rearrangement);
template <class Key, int Threads, int Items, class Value = NullType, auto...>
__CU2HIP_CUB_COLLECTIVE(BlockRadixSort, rearrangement);

#define __CU2HIP_CUB_CALL(name) \
  template <class... A>         \
  static cudaError_t name(void* scratch, size_t& bytes, A&&...)
#define __CU2HIP_CUB_READER(name)                                           \
  template <class... A>                                                     \
  static cudaError_t name(void* scratch, size_t& bytes, A... arguments) {   \
    thrust::standin::run<standin::use_input>(thrust::device, arguments...); \
    return cudaSuccess;                                                     \
  }

struct DeviceReduce {
  __CU2HIP_CUB_READER(Sum)
  __CU2HIP_CUB_READER(Min)
  __CU2HIP_CUB_READER(Max)
  __CU2HIP_CUB_READER(ArgMin)
  __CU2HIP_CUB_READER(ArgMax)
  __CU2HIP_CUB_READER(Reduce)
  __CU2HIP_CUB_READER(ReduceByKey)
};
struct DeviceScan {
  __CU2HIP_CUB_READER(InclusiveSum)
  __CU2HIP_CUB_READER(ExclusiveSum)
  __CU2HIP_CUB_READER(InclusiveScan)
  __CU2HIP_CUB_READER(ExclusiveScan)
};
struct DeviceSelect {
  __CU2HIP_CUB_READER(If)
  __CU2HIP_CUB_READER(Flagged)
  __CU2HIP_CUB_READER(Unique)
};
struct DeviceRadixSort {
  __CU2HIP_CUB_CALL(SortKeys);
  __CU2HIP_CUB_CALL(SortPairs);
  __CU2HIP_CUB_CALL(SortKeysDescending);
  __CU2HIP_CUB_CALL(SortPairsDescending);
};
struct DeviceMergeSort {
  __CU2HIP_CUB_READER(SortKeys)
  __CU2HIP_CUB_READER(SortPairs)
};
struct DeviceRunLengthEncode {
  __CU2HIP_CUB_READER(Encode)
};
struct DeviceHistogram {
  __CU2HIP_CUB_READER(HistogramEven)
  __CU2HIP_CUB_READER(HistogramRange)
};
using DevicePartition = DeviceSelect;
using DeviceSegmentedReduce = DeviceReduce;
using DeviceSegmentedRadixSort = DeviceRadixSort;
using DeviceSegmentedSort = DeviceRadixSort;

}  // namespace cub
