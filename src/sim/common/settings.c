#include "sim/common/settings.h"

#include <inttypes.h>
#include <stdlib.h>

#include "sim/common/support.h"

#define VARIABLE(name) "CU2HIP_SIM_OPTION_" name

static void export_text(const char* name, const char* text) {
  if (text) {
    setenv(name, text, 1);
  } else {
    unsetenv(name);
  }
}

static void export_number(const char* name, uint64_t number) {
  char* text = formatted("%" PRIu64, number);
  export_text(name, text);
  free(text);
}

static uint64_t imported_number(const char* name, uint64_t otherwise) {
  const char* text = getenv(name);
  return text ? strtoull(text, NULL, 10) : otherwise;
}

void export_settings(const Settings* chosen) {
  export_text(VARIABLE("GPU"), chosen->gpu ? chosen->gpu->name : NULL);
  export_text(VARIABLE("STATS"), chosen->stats_path);
  export_number(VARIABLE("SEED"), chosen->seed);
  export_number(VARIABLE("PATIENCE"), chosen->patience);
  export_number(VARIABLE("DIRTY_MEMORY"), chosen->dirty_memory);
}

const Settings* settings(void) {
  static Settings imported;
  static bool is_imported;
  if (is_imported) return &imported;
  const char* gpu = getenv(VARIABLE("GPU"));
  const char* stats_path = getenv(VARIABLE("STATS"));
  imported = (Settings){
      .gpu = gpu ? require_gpu(gpu) : NULL,
      .seed = imported_number(VARIABLE("SEED"), 0),
      .patience = imported_number(VARIABLE("PATIENCE"), DEFAULT_PATIENCE),
      .dirty_memory = imported_number(VARIABLE("DIRTY_MEMORY"), 0) != 0,
      .stats_path = stats_path ? formatted("%s", stats_path) : NULL,
  };
  is_imported = true;
  return &imported;
}
