// Calls that are not simulated. Left to the real library, they would fail for want of a GPU, and a
// program that ignores errors would go on with a wrong result.
#include "sim/hip/api.h"

#define ABSENT(name) \
  HIP_CALL void name(void) { stop(STATUS_UNSUPPORTED, "not simulated: the call %s", #name); }
#include "sim/hip/absent.def"

// The real library starts with this, which catches calls that are newer than the list, and those
// that go round the preloaded library.
HIP_CALL void hsa_init(void) {
  stop(STATUS_UNSUPPORTED,
       "not simulated: a call that reached the real HIP or HSA. It is too new, or was found with "
       "dlopen, as hiprtc does unless it is given --offload-arch");
}
