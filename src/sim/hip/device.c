// Choosing the device, its limits and its flags.
#include "sim/hip/device.h"

#include "sim/hip/lock.h"
#include "sim/hip/queues.h"

enum { LIMIT_STACK, LIMIT_PRINTF_BUFFER, LIMIT_HEAP, LARGEST_STACK = 128 << 10 };

static size_t limits[] = {1024, 1 << 20, 8 << 20};
static unsigned device_flags;

uint32_t stack_limit(void) { return (uint32_t)limits[LIMIT_STACK]; }

HIP_CALL HipError hipDeviceGetLimit(size_t* value, unsigned limit) {
  return limit < COUNT(limits) ? GIVE(value, limits[limit]) : answer(hipErrorUnsupportedLimit);
}

HIP_CALL HipError hipDeviceSetLimit(unsigned limit, size_t value) {
  if (limit >= COUNT(limits)) return answer(hipErrorUnsupportedLimit);
  if (limit == LIMIT_STACK && value > LARGEST_STACK) return answer(hipErrorInvalidValue);
  limits[limit] = value;
  return answer(hipSuccess);
}

HIP_CALL HipError hipDeviceReset(void) {
  LOCKED;
  finish_all_streams();
  release_all_of_the_program();
  return answer(hipSuccess);
}

HIP_CALL HipError hipSetDeviceFlags(unsigned flags) {
  device_flags = flags;
  return answer(hipSuccess);
}

HIP_CALL HipError hipGetDeviceFlags(unsigned* flags) { return GIVE(flags, device_flags); }
HIP_CALL HipError hipInit(unsigned flags) {
  return answer(flags ? hipErrorInvalidValue : hipSuccess);
}
HIP_CALL HipError hipGetDeviceCount(int* count) { return GIVE(count, 1); }
HIP_CALL HipError hipGetDevice(int* device) { return GIVE(device, 0); }
HIP_CALL HipError hipSetDevice(int device) { return answer(check_device(device)); }
HIP_CALL HipError hipChooseDevice(int* device) { return GIVE(device, 0); }
HIP_CALL HipError hipChooseDeviceR0600(int* device) { return GIVE(device, 0); }

HIP_CALL HipError hipDeviceGet(int* device, int ordinal) {
  return ordinal ? answer(hipErrorInvalidDevice) : GIVE(device, 0);
}

HIP_CALL HipError hipDeviceCanAccessPeer(int* can, int device, int peer) {
  return device || peer ? answer(hipErrorInvalidDevice) : GIVE(can, 0);
}

HIP_CALL HipError hipDeviceEnablePeerAccess(void) { return answer(hipErrorInvalidDevice); }
HIP_CALL HipError hipDeviceDisablePeerAccess(void) { return answer(hipErrorInvalidDevice); }

// On AMD GPUs these change nothing.
HIP_CALL HipError hipDeviceSetCacheConfig(void) { return answer(hipSuccess); }
HIP_CALL HipError hipDeviceSetSharedMemConfig(void) { return answer(hipSuccess); }
HIP_CALL HipError hipDeviceGetCacheConfig(int* preference) { return GIVE(preference, 0); }
HIP_CALL HipError hipDeviceGetSharedMemConfig(int* bank_size) { return GIVE(bank_size, 1); }
HIP_CALL HipError hipProfilerStart(void) { return answer(hipErrorNotSupported); }
HIP_CALL HipError hipProfilerStop(void) { return answer(hipErrorNotSupported); }
