// The memory that a kernel starts from: its arguments, the hidden ones, and the dispatch packet.
#pragma once
#include "sim/machine/dispatch.h"

void place_arguments(Dispatch* dispatch, const LaunchRequest* request);
void recycle_arguments(Allocation* arguments);

static inline bool is_hidden(const Argument* argument) {
  return !strncmp(argument->kind, "hidden_", strlen("hidden_"));
}
