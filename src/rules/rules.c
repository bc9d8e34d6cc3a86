#include "rules/rules.h"

void apply_rules(Run* run) {
  find_skipped_files(run);
  find_changed_guards(run);
  find_merged_overloads(run);
  find_missing_includes(run);
  find_incomplete_analysis(run);
  find_device_code_in_host_units(run);
  find_host_memory_atomics(run);
  find_atomics_with_locks(run);
  find_spin_waits(run);
  find_relaxed_publication(run);
  find_divergent_syncs(run);
  find_mixed_scopes(run);
  find_unfit_casts(run);
  find_costly_system_scopes(run);
  settle_findings(&run->findings);
}
