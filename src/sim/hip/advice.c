// Advice on where managed memory should be. Memory does not move here, so advice is only
// remembered, for a whole allocation; but that on its grain changes what atomics do.
#include "sim/hip/lock.h"
#include "sim/hip/queues.h"

enum { HOST = -1, NOWHERE = -2 };
enum {
  SET_READ_MOSTLY = 1,
  UNSET_READ_MOSTLY = 2,
  SET_PREFERRED_LOCATION = 3,
  UNSET_PREFERRED_LOCATION = 4,
  SET_COARSE_GRAIN = 100,
  UNSET_COARSE_GRAIN = 101,
};

typedef struct Advice {
  int is_read_mostly;
  int preferred_location;
  int last_prefetch;
} Advice;

typedef struct {
  int type;
  int number;
} Location;

static int device_of(Location location) {
  enum { ON_DEVICE = 1 };
  return location.type == ON_DEVICE ? location.number : HOST;
}

static Allocation* advised(const void* pointer, size_t size) {
  Allocation* allocation = size ? find_allocation(address_of(pointer)) : NULL;
  if (allocation && !allocation->advice) {
    allocation->advice = NEW(Advice);
    *allocation->advice = (Advice){false, NOWHERE, NOWHERE};
  }
  return allocation;
}

HIP_CALL HipError hipMemAdvise(const void* pointer, size_t size, int advice, int device) {
  LOCKED;
  Allocation* allocation = advised(pointer, size);
  if (!allocation) return answer(hipErrorInvalidValue);
  switch (advice) {
    case SET_READ_MOSTLY:
    case UNSET_READ_MOSTLY: allocation->advice->is_read_mostly = advice == SET_READ_MOSTLY; break;
    case SET_PREFERRED_LOCATION: allocation->advice->preferred_location = device; break;
    case UNSET_PREFERRED_LOCATION: allocation->advice->preferred_location = NOWHERE; break;
    case SET_COARSE_GRAIN: allocation->is_fine_grained = false; break;
    case UNSET_COARSE_GRAIN: allocation->is_fine_grained = is_on_host(allocation); break;
    default: break;
  }
  return answer(hipSuccess);
}

HIP_CALL HipError hipMemAdvise_v2(const void* pointer, size_t size, int advice, Location location) {
  return hipMemAdvise(pointer, size, advice, device_of(location));
}

HIP_CALL HipError hipMemPrefetchAsync(const void* pointer, size_t size, int device) {
  LOCKED;
  Allocation* allocation = advised(pointer, size);
  if (!allocation) return answer(hipErrorInvalidValue);
  if (device != HOST && device) return answer(hipErrorInvalidDevice);
  allocation->advice->last_prefetch = device;
  return answer(hipSuccess);
}

HIP_CALL HipError hipMemPrefetchAsync_v2(const void* pointer, size_t size, Location location) {
  return hipMemPrefetchAsync(pointer, size, device_of(location));
}

HIP_CALL HipError hipStreamAttachMemAsync(Stream* handle, const void* pointer) {
  LOCKED;
  if (!stream_for(handle)) return answer(hipErrorInvalidHandle);
  return answer(find_allocation(address_of(pointer)) ? hipSuccess : hipErrorInvalidValue);
}

HIP_CALL HipError hipMemRangeGetAttribute(int* value, size_t value_size, int attribute,
                                          const void* pointer, size_t size) {
  enum { READ_MOSTLY = 1, PREFERRED_LOCATION = 2, LAST_PREFETCH = 4, GRAIN = 100 };
  LOCKED;
  const Allocation* allocation = advised(pointer, size);
  if (!allocation || value_size < sizeof *value) return answer(hipErrorInvalidValue);
  switch (attribute) {
    case READ_MOSTLY: return GIVE(value, allocation->advice->is_read_mostly);
    case PREFERRED_LOCATION: return GIVE(value, allocation->advice->preferred_location);
    case LAST_PREFETCH: return GIVE(value, allocation->advice->last_prefetch);
    case GRAIN: return GIVE(value, !allocation->is_fine_grained);
    default:
      stop(STATUS_UNSUPPORTED, "not simulated: hipMemRangeGetAttribute for the attribute %d",
           attribute);
  }
}
