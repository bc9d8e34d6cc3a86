// Keeps PCIe from dropping the atomics that may reach host memory.
#pragma once
#include "cli/run.h"

// Whether PCIe would drop it, and it may work on host memory or the user asked for safety.
bool needs_host_safety(const Run* run, const Site* site);
// Makes such operations of cuda::atomic and cuda::atomic_ref safe.
void rewrite_host_memory_atomics(Run* run);
