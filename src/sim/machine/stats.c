#include "sim/machine/stats.h"

#include <errno.h>
#include <stdlib.h>
#include <string.h>
#include <unistd.h>

#include "sim/common/settings.h"
#include "sim/common/stats_file.h"
#include "sim/common/support.h"

typedef struct KernelStats {
  const Kernel* kernel;
  uint64_t launches;
  uint64_t waves;
  uint64_t counts[KIND_COUNT];
  struct KernelStats* next;
} KernelStats;

static KernelStats* first;
static KernelStats** end = &first;
// A child of fork has its parent's counts, and must not add them again.
static pid_t counting_process;

static json_t* row_of(const KernelStats* stats) {
#define KEY(name, key) key,
  static const char* const keys[] = {INSTRUCTION_KINDS(KEY)};
  json_t* by_kind = json_object();
  uint64_t total = 0;
  for (size_t kind = 0; kind < KIND_COUNT; kind++) {
    json_object_set_new(by_kind, keys[kind], json_integer((json_int_t)stats->counts[kind]));
    total += stats->counts[kind];
  }
  const char* symbol = stats->kernel->metadata->name;
  char* name = readable_name(symbol);
  json_t* row =
      json_pack("{ss ss ss sI sI sI so}", "name", name, "symbol", symbol, "gpu",
                stats->kernel->code->gpu->name, "launches", (json_int_t)stats->launches, "waves",
                (json_int_t)stats->waves, "instructions", (json_int_t)total, "by_kind", by_kind);
  free(name);
  return row;
}

static void write_stats(json_t* verdict) {
  json_t* rows = json_array();
  for (; first && getpid() == counting_process; first = first->next) {
    json_array_append_new(rows, row_of(first));
  }
  add_to_stats_file(settings()->stats_path, rows, verdict);
}

// Destructors run after exit handlers, which may still launch kernels.
__attribute__((destructor)) static void write_at_exit(void) {
  if (first && settings()->stats_path) write_stats(NULL);
}

// A path need not be UTF-8, as JSON must.
static json_t* text_or(const char* otherwise, const char* text, size_t length) {
  json_t* string = json_stringn(text, length);
  return string ? string : json_string(otherwise);
}

static void write_with_verdict(Status status, const char* message) {
  const char* program = program_invocation_short_name;
  write_stats(json_pack("{si so so}", "status", status, "program",
                        text_or("a program", program, strlen(program)), "message",
                        text_or("stopped", message, strcspn(message, "\n"))));
}

__attribute__((constructor)) static void watch_for_verdicts(void) {
  if (settings()->stats_path) call_before_stop(write_with_verdict);
}

uint64_t* count_launch(Kernel* kernel, uint64_t waves) {
  if (!kernel->stats) {
    *end = kernel->stats = NEW(KernelStats);
    end = &kernel->stats->next;
    kernel->stats->kernel = kernel;
    counting_process = getpid();
  }
  kernel->stats->launches++;
  kernel->stats->waves += waves;
  return kernel->stats->counts;
}
