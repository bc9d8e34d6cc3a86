// Living with findings: severities from the settings, suppression comments and baselines.
#pragma once
#include "base/error.h"
#include "model/findings.h"
#include "model/options.h"

// Reads the baseline's fingerprints, if there is one, before any work is done.
bool load_baseline(const Options* options, Map* baseline, Error* error);
Triage triage_findings(const Options* options, const Map* baseline, const Findings* findings);
// Fails if writing a baseline to `path` would destroy something else.
bool check_baseline_target(const char* path, Error* error);
bool write_baseline(const char* path, const Findings* findings, Error* error);
// Whether a finding that is not in the baseline is at the --fail-on level.
bool has_failing_findings(const Options* options, const Findings* findings);
