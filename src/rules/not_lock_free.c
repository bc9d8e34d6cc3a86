// not-lock-free: the declaration of an atomic that no instruction can update as a whole.
#include "rules/rules.h"
#include "target/lowering.h"

// Pointers and aliases that only repeat a type are left out.
static bool introduces_type(const Site* site) {
  Slice line = line_text(site->file, position_at(site->file, site->offset).line);
  return site->operation == OP_DECLARATION &&
         (site->by_value || slice_contains(line, "atomic<") || slice_contains(line, "atomic_ref<"));
}

static void report(Findings* findings, const Site* site, Map* reported) {
  set_add(reported, slice_of(site->type));
  add_finding(
      findings, RULE_NOT_LOCK_FREE, site->file, site->offset,
      format("an atomic '%s' is %zu bytes, so each operation takes a lock; %s", site->type,
             site->size,
             has_own_storage(site) ? "pack it into 8 bytes if it is on a hot path"
                                   : "that lock is not shared between the host and the device, so "
                                     "they must not use it at once"));
}

void find_atomics_with_locks(const Evidence* evidence, Findings* findings) {
  Map reported = {0};
  EACH(site, evidence->facts->sites) {
    if (takes_lock(site) && introduces_type(site)) report(findings, site, &reported);
  }
  EACH(site, evidence->facts->sites) {
    if (takes_lock(site) && !map_has(&reported, slice_of(site->type)))
      report(findings, site, &reported);
  }
}
