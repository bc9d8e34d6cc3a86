// Keeps PCIe from dropping the atomics that may reach host memory.
#pragma once
#include "rewrite/rewriter.h"

// Whether PCIe would drop it, and it may work on host memory or the user asked for safety.
bool needs_host_safety(const Rewriter* rewriter, const Site* site);
