// The finding for a hazard that a rewrite may have mended.
#pragma once
#include "rules/rules.h"

bool is_mended(const Evidence* evidence, const Hazard* hazard);
// A note that says what was done, or a warning with the obstacle and the advice.
void add_mendable(const Evidence* evidence, Findings* findings, RuleId rule, const Hazard* hazard,
                  const char* problem, const char* advice);
