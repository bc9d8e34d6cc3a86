// What every stand-in for a HIP call shares. The numbers are HIP's own.
#pragma once
#include "sim/common/support.h"

#define HIP_CALL __attribute__((visibility("default")))
// Their declarations are in HIP's headers, which the simulator is built without.
#pragma GCC diagnostic ignored "-Wmissing-prototypes"

#define HIP_ERRORS(ERROR)                                                                  \
  ERROR(Success, 0, "no error")                                                            \
  ERROR(ErrorInvalidValue, 1, "invalid argument")                                          \
  ERROR(ErrorOutOfMemory, 2, "out of memory")                                              \
  ERROR(ErrorNotInitialized, 3, "initialization error")                                    \
  ERROR(ErrorInvalidConfiguration, 9, "invalid configuration argument")                    \
  ERROR(ErrorInvalidPitchValue, 12, "invalid pitch argument")                              \
  ERROR(ErrorInvalidSymbol, 13, "invalid device symbol")                                   \
  ERROR(ErrorInvalidDevicePointer, 17, "invalid device pointer")                           \
  ERROR(ErrorInvalidMemcpyDirection, 21, "invalid copy direction for memcpy")              \
  ERROR(ErrorInvalidDeviceFunction, 98, "invalid device function")                         \
  ERROR(ErrorNoDevice, 100, "no ROCm-capable device is detected")                          \
  ERROR(ErrorInvalidDevice, 101, "invalid device ordinal")                                 \
  ERROR(ErrorInvalidImage, 200, "device kernel image is invalid")                          \
  ERROR(ErrorUnsupportedLimit, 215, "limit is not supported on this architecture")         \
  ERROR(ErrorFileNotFound, 301, "file not found")                                          \
  ERROR(ErrorInvalidHandle, 400, "invalid resource handle")                                \
  ERROR(ErrorIllegalState, 401, "not possible in the present state")                       \
  ERROR(ErrorNotFound, 500, "named symbol not found")                                      \
  ERROR(ErrorNotReady, 600, "device not ready")                                            \
  ERROR(ErrorIllegalAddress, 700, "an illegal memory access was encountered")              \
  ERROR(ErrorLaunchOutOfResources, 701, "too many resources requested for launch")         \
  ERROR(ErrorHostMemoryAlreadyRegistered, 712, "the memory range is already mapped")       \
  ERROR(ErrorHostMemoryNotRegistered, 713, "the pointer is not in registered memory")      \
  ERROR(ErrorLaunchFailure, 719, "unspecified launch failure")                             \
  ERROR(ErrorCooperativeLaunchTooLarge, 720, "too many blocks in cooperative launch")      \
  ERROR(ErrorNotSupported, 801, "operation not supported")                                 \
  ERROR(ErrorStreamCaptureUnsupported, 900, "not permitted while the stream is capturing") \
  ERROR(ErrorStreamCaptureUnmatched, 903, "the capture did not begin in this stream")      \
  ERROR(ErrorGraphExecUpdateFailure, 910, "the graph differs in shape")                    \
  ERROR(ErrorUnknown, 999, "unknown error")

#define ENUMERATOR(name, number, text) hip##name = (number),
typedef enum { HIP_ERRORS(ENUMERATOR) } HipError;
#undef ENUMERATOR

// Remembers an error for hipGetLastError, and returns it.
HipError answer(HipError error);

// Stores a result through the program's pointer, and answers.
#define GIVE(pointer, ...) \
  answer((pointer) ? (*(pointer) = (__VA_ARGS__), hipSuccess) : hipErrorInvalidValue)

// Of the libamdhip64 that the program was linked with, as hipRuntimeGetVersion gives it.
int hip_version(void);
static inline int hip_major_version(void) { return hip_version() / 10000000; }

static inline HipError check_device(int device) {
  return device ? hipErrorInvalidDevice : hipSuccess;
}
