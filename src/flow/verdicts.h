// Joins what all roots showed into one hazard for each place and kind.
#pragma once
#include "flow/observations.h"

// Gives each proposal its index among the distinct ones.
Remedies gather_remedies(Observations* observations);
// In the order of the tree. `obstacles` says, by remedy, why it cannot be used.
Hazards join_observations(const Observations* observations, const Obstacle* obstacles);
