// volatile-sync: a wait on a volatile flag that can hang, or that orders nothing after it.
#include "rules/mending.h"

#define MEND "Use cuda::atomic_ref with an acquire load, and a release store in the writer"

static void add_stale_read(const Evidence* evidence, Findings* findings, const Hazard* hazard) {
  bool reads_data = hazard->stale_read.reads_data;
  const char* message = format(
      "this polls '%s' through volatile, which orders nothing%s. " MEND, hazard->stale_read.flag,
      reads_data ? ": on every AMD GPU, the reads after it may see stale data"
                 : ". No read that follows it here seems to depend on that");
  Finding* finding = add_hazard(findings, RULE_VOLATILE_SYNC, evidence->tree, hazard, message);
  if (!reads_data) finding->severity = SEVERITY_NOTE;
}

// A hang's warning covers the order too. A rewrite mends only the hang.
static bool is_covered(const Evidence* evidence, const Hazard* wait, const Hazard* read) {
  return wait && wait->place.file == read->place.file && wait->place.offset == read->place.offset &&
         (!is_mended(evidence, wait) || !read->stale_read.reads_data);
}

void find_volatile_syncs(const Evidence* evidence, Findings* findings) {
  const Hazard* wait = NULL;
  EACH(hazard, evidence->facts->hazards) {
    if (is_volatile_wait(hazard)) {
      wait = hazard;
      add_mendable(
          evidence, findings, RULE_VOLATILE_SYNC, hazard,
          format(
              "this polls '%s' without an atomic. On %s it hangs if the writer is in the same wave",
              hazard->wait.object,
              hazard->wait.between_warps ? "64-lane waves (gfx9, MI100 to MI300)"
                                         : "every AMD GPU"),
          "Within a block use __syncthreads(); else let one thread a block wait. Such a read also "
          "orders nothing. " MEND);
    } else if (hazard->kind == HAZARD_STALE_READ && !is_covered(evidence, wait, hazard)) {
      add_stale_read(evidence, findings, hazard);
    }
  }
}
