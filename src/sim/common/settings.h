// The launcher's options. They reach the library through the environment, and so reach every
// process that the program starts.
#pragma once
#include <stdbool.h>
#include <stdint.h>

#include "sim/common/gpus.h"

enum { DEFAULT_PATIENCE = 10 };

typedef struct {
  const Gpu* gpu;  // NULL: one that the program was built for
  uint64_t seed;
  uint64_t patience;  // in seconds; 0 is endless
  bool dirty_memory;
  const char* stats_path;
} Settings;

void export_settings(const Settings* chosen);
// What the launcher exported.
const Settings* settings(void);
