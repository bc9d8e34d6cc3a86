// Over PCIe, most AMD GPUs carry out only add, swap and compare-and-swap. Any other atomic on host
// memory does nothing, and reports nothing.
#pragma once
#include "model/facts.h"

// Whether PCIe carries the operation on an integer.
bool pcie_carries(AtomicOp op);
// Whether the instruction for the site is one that PCIe drops.
bool pcie_drops(const Site* site);
// ... and its scope is not system, which the runtime always makes safe.
bool is_unsafe_on_host_memory(const Site* site);
