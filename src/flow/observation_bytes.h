// Observations as bytes that only the same build of the tool can read, for the cache.
#pragma once
#include "flow/observations.h"

Slice encode_observations(const Observations* observations);
// Their strings point into `bytes`.
Observations decode_observations(Slice bytes);
