#include "sim/common/gpus.h"

#include <stdio.h>
#include <string.h>

#include "sim/common/support.h"

enum { KB = 1024 };

// clang-format off
const Gpu gpus[] = {
    {"gfx942",  "gfx9-4-generic",  "MI300X",      9, 4, 64, 304, 4,  8,  512,  64 * KB,  64 * KB, true,  false, false},
    {"gfx90a",  "",                "MI210",       9, 0, 64, 104, 4,  8,  512,  64 * KB,  64 * KB, true,  true,  true},
    {"gfx950",  "gfx9-4-generic",  "MI350X",      9, 5, 64, 256, 4,  8,  512, 160 * KB, 160 * KB, true,  false, false},
    {"gfx1100", "gfx11-generic",   "RX 7900 XTX", 11, 0, 32, 48, 4, 16, 1536,  64 * KB, 128 * KB, true,  true,  false},
    {"gfx1030", "gfx10-3-generic", "RX 6900 XT",  10, 3, 32, 40, 4, 16, 1024,  64 * KB, 128 * KB, false, true,  false},
    {"gfx1201", "gfx12-generic",   "RX 9070 XT",  12, 0, 32, 32, 4, 16, 1536,  64 * KB, 128 * KB, true,  false, false},
    {0},
};
// clang-format on

// The name may have features, as in "gfx90a:xnack-".
static const Gpu* find_gpu(const char* name) {
  for (const Gpu* gpu = gpus; gpu->name; gpu++) {
    const char* features = name;
    if (!skip_prefix(&features, gpu->name)) continue;
    if (!*features || (*features == ':' && !strstr(features, "xnack+"))) return gpu;
  }
  return NULL;
}

const Gpu* require_gpu(const char* name) {
  const Gpu* gpu = find_gpu(name);
  if (!gpu) stop(STATUS_UNSUPPORTED, "the GPU '%s' is not simulated; use %s", name, gpu_names());
  return gpu;
}

const char* gpu_names(void) {
  static char names[COUNT(gpus) * 16];
  size_t length = 0;
  for (const Gpu* gpu = gpus; gpu->name; gpu++) {
    const char* separator = gpu[1].name ? ", " : " or ";
    length += (size_t)snprintf(names + length, sizeof names - length, "%s%s",
                               gpu == gpus ? "" : separator, gpu->name);
  }
  return names;
}
