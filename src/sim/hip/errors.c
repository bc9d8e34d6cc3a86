#include "sim/hip/api.h"

static _Thread_local HipError last_error;

// Before HIP 7, a call that succeeds clears the last error.
HipError answer(HipError error) {
  if (error ? error != hipErrorNotReady : last_error && hip_major_version() < 7) last_error = error;
  return error;
}

HIP_CALL HipError hipPeekAtLastError(void) { return last_error; }

HIP_CALL HipError hipGetLastError(void) {
  HipError error = last_error;
  last_error = hipSuccess;
  return error;
}

HIP_CALL HipError hipExtGetLastError(void) { return hipGetLastError(); }

typedef struct {
  HipError error;
  const char* name;
  const char* text;
} Description;

// The last stands for any that is not known.
static const Description* description_of(HipError error) {
#define DESCRIPTION(name, number, text) {hip##name, "hip" #name, text},
  static const Description all[] = {HIP_ERRORS(DESCRIPTION)};
  const Description* found = all;
  while (found->error != error && found->error != hipErrorUnknown) found++;
  return found;
}

HIP_CALL const char* hipGetErrorName(HipError error) { return description_of(error)->name; }
HIP_CALL const char* hipGetErrorString(HipError error) { return description_of(error)->text; }

HIP_CALL HipError hipDrvGetErrorName(HipError error, const char** name) {
  return GIVE(name, hipGetErrorName(error));
}

HIP_CALL HipError hipDrvGetErrorString(HipError error, const char** text) {
  return GIVE(text, hipGetErrorString(error));
}
