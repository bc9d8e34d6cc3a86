// Memory pools. They keep nothing back here, so that a use after a free is seen; their settings
// are only remembered.
#include <stdlib.h>

#include "sim/hip/api.h"

// The three settings before this one are ints, and the attributes after it are counts of use.
enum { RELEASE_THRESHOLD = 4 };

typedef struct {
  int may_reuse[RELEASE_THRESHOLD - 1];
  uint64_t release_threshold;
} Pool;

static Pool default_pool = {{1, 1, 1}, 0};
static Pool* current_pool = &default_pool;

HIP_CALL HipError hipDeviceGetDefaultMemPool(Pool** pool, int device) {
  return device ? answer(hipErrorInvalidDevice) : GIVE(pool, &default_pool);
}

HIP_CALL HipError hipDeviceGetMemPool(Pool** pool, int device) {
  return device ? answer(hipErrorInvalidDevice) : GIVE(pool, current_pool);
}

HIP_CALL HipError hipDeviceSetMemPool(int device, Pool* pool) {
  if (device || !pool) return answer(hipErrorInvalidValue);
  current_pool = pool;
  return answer(hipSuccess);
}

HIP_CALL HipError hipMemPoolCreate(Pool** pool) {
  if (!pool) return answer(hipErrorInvalidValue);
  *pool = NEW(Pool);
  **pool = (Pool){{1, 1, 1}, 0};
  return answer(hipSuccess);
}

HIP_CALL HipError hipMemPoolDestroy(Pool* pool) {
  if (!pool || pool == &default_pool) return answer(hipErrorInvalidValue);
  if (pool == current_pool) current_pool = &default_pool;
  free(pool);
  return answer(hipSuccess);
}

HIP_CALL HipError hipMemPoolTrimTo(const Pool* pool) {
  return answer(pool ? hipSuccess : hipErrorInvalidValue);
}

static bool is_setting(int attribute) {
  if (attribute > RELEASE_THRESHOLD) {
    stop(STATUS_UNSUPPORTED, "not simulated: the attribute %d of a memory pool", attribute);
  }
  return attribute > 0;
}

HIP_CALL HipError hipMemPoolSetAttribute(Pool* pool, int attribute, const void* value) {
  if (!pool || !value || !is_setting(attribute)) return answer(hipErrorInvalidValue);
  if (attribute == RELEASE_THRESHOLD) {
    pool->release_threshold = *(const uint64_t*)value;
  } else {
    pool->may_reuse[attribute - 1] = *(const int*)value;
  }
  return answer(hipSuccess);
}

HIP_CALL HipError hipMemPoolGetAttribute(const Pool* pool, int attribute, void* value) {
  if (!pool || !value || !is_setting(attribute)) return answer(hipErrorInvalidValue);
  if (attribute == RELEASE_THRESHOLD) return GIVE((uint64_t*)value, pool->release_threshold);
  return GIVE((int*)value, pool->may_reuse[attribute - 1]);
}
