// Stands in for every Thrust header. Bodies compute nothing: they only use the caller's functors
// and elements on the side, host or device, where Thrust would, so that the analysis finds those
// uses.
#pragma once

#define THRUST_VERSION 200001
#define THRUST_MAJOR_VERSION 2
#define THRUST_MINOR_VERSION 0

#include <cuda_runtime.h>

#include "standin/algorithms.h"
#include "standin/containers.h"
#include "standin/random.h"
