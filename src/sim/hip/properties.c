// What the device says of itself: the rows of properties.def, and its names.
#include <stdio.h>

#include "sim/hip/api.h"
#include "sim/hip/device.h"
#include "sim/hip/lock.h"
#include "sim/hip/registry.h"
#include "sim/isa/wave.h"

enum { KILOHERTZ = 1000 * CYCLES_PER_MICROSECOND, NAME_SIZE = 256 };

typedef struct {
  int attribute;
  size_t offsets[2];
  size_t size;
  uint64_t value;
} Property;

#define PROPERTY(name, attribute, old_offset, offset, size, value) \
  {attribute, {old_offset, offset}, size, (uint64_t)(value)},

// Returns false after the last.
static bool get_property(size_t index, Property* property) {
  LOCKED;
  const Gpu* gpu = simulated_gpu();
  const Property properties[] = {
#include "sim/hip/properties.def"
  };
  if (index < COUNT(properties)) *property = properties[index];
  return index < COUNT(properties);
}

HIP_CALL HipError hipDeviceGetAttribute(int* value, int attribute, int device) {
  if (device) return answer(hipErrorInvalidDevice);
  Property property;
  for (size_t i = 0; get_property(i, &property); i++) {
    if (property.attribute == attribute)
      return GIVE(value, (int)smaller(property.value, INT32_MAX));
  }
  stop(STATUS_UNSUPPORTED, "not simulated: hipDeviceGetAttribute for the attribute %d", attribute);
}

HIP_CALL HipError hipDeviceGetName(char* name, int size, int device) {
  LOCKED;
  if (!name || size <= 0) return answer(hipErrorInvalidValue);
  snprintf(name, (size_t)size, "AMD %s (cu2hip-sim)", simulated_gpu()->product);
  return answer(check_device(device));
}

static HipError get_properties(char* bytes, int device, bool is_new) {
  static const struct {
    size_t size, features_at, architecture_at;
  } layouts[] = {{792, 356, 396}, {1472, 1428, 1160}};
  // All that hipDeviceArch_t names but funnel shifts, surface functions and dynamic parallelism.
  static const uint32_t features = 0xb7ff;
  LOCKED;
  if (!bytes || device) return answer(device ? hipErrorInvalidDevice : hipErrorInvalidValue);
  memset(bytes, 0, layouts[is_new].size);
  Property property;
  for (size_t i = 0; get_property(i, &property); i++) {
    if (property.offsets[is_new])
      memcpy(bytes + property.offsets[is_new], &property.value, property.size);
  }
  memcpy(bytes + layouts[is_new].features_at, &features, sizeof features);
  snprintf(bytes + layouts[is_new].architecture_at, NAME_SIZE, "%s", simulated_gpu()->name);
  return hipDeviceGetName(bytes, NAME_SIZE, device);
}

HIP_CALL HipError hipGetDeviceProperties(char* bytes, int device) {
  return get_properties(bytes, device, false);
}
HIP_CALL HipError hipGetDevicePropertiesR0000(char* bytes, int device) {
  return get_properties(bytes, device, false);
}
HIP_CALL HipError hipGetDevicePropertiesR0600(char* bytes, int device) {
  return get_properties(bytes, device, true);
}

HIP_CALL HipError hipDeviceComputeCapability(int* major, int* minor, int device) {
  LOCKED;
  if (!major || device) return answer(device ? hipErrorInvalidDevice : hipErrorInvalidValue);
  *major = (int)simulated_gpu()->generation;
  return GIVE(minor, (int)simulated_gpu()->minor_version);
}

HIP_CALL HipError hipDeviceTotalMem(size_t* bytes, int device) {
  return device ? answer(hipErrorInvalidDevice) : GIVE(bytes, DEVICE_BYTES);
}

HIP_CALL HipError hipDeviceGetPCIBusId(char* text, int size, int device) {
  if (!text || size <= 0) return answer(hipErrorInvalidValue);
  snprintf(text, (size_t)size, "0000:00:00.0");
  return answer(check_device(device));
}
