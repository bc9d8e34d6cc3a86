// Turns facts into findings, one file of this folder for each rule.
#pragma once
#include "cli/run.h"

void apply_rules(Run* run);

void find_skipped_files(Run* run);
void find_host_memory_atomics(Run* run);
void find_atomics_with_locks(Run* run);
void find_changed_guards(Run* run);
void find_merged_overloads(Run* run);
void find_missing_includes(Run* run);
void find_incomplete_analysis(Run* run);
void find_device_code_in_host_units(Run* run);
void find_spin_waits(Run* run);
void find_relaxed_publication(Run* run);
void find_divergent_syncs(Run* run);
void find_mixed_scopes(Run* run);
void find_unfit_casts(Run* run);
void find_costly_system_scopes(Run* run);
