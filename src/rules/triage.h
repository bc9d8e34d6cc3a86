// Living with findings: severities from the settings, suppression comments and baselines.
#pragma once
#include "cli/run.h"

// Reads the baseline, if there is one, before any work is done.
bool load_baseline(Run* run, Error* error);
void triage_findings(Run* run);
// Fails if writing a baseline to `path` would destroy something else.
bool check_baseline_target(const char* path, Error* error);
bool write_baseline(const Run* run, Error* error);
// Whether a finding that is not in the baseline is at the --fail-on level.
bool has_failing_findings(const Run* run);
