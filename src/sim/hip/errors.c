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

HIP_CALL const char* hipGetErrorName(HipError error) {
#define NAME(name, number, text) \
  case number: return "hip" #name;
  switch ((int)error) {
    HIP_ERRORS(NAME)
    default: return "hipErrorUnknown";
  }
}

HIP_CALL const char* hipGetErrorString(HipError error) {
#define TEXT(name, number, text) \
  case number: return text;
  switch ((int)error) {
    HIP_ERRORS(TEXT)
    default: return "unknown error";
  }
}

HIP_CALL HipError hipDrvGetErrorName(HipError error, const char** name) {
  return GIVE(name, hipGetErrorName(error));
}

HIP_CALL HipError hipDrvGetErrorString(HipError error, const char** text) {
  return GIVE(text, hipGetErrorString(error));
}
