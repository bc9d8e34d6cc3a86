#include "target/pcie.h"

#include "target/lowering.h"

bool pcie_carries(AtomicOp op) { return !is_fetch_op(op) || op == OP_FETCH_ADD; }

bool pcie_drops(const Site* site) {
  if (!is_fetch_op(site->operation) || !site->type || site->size > WIDEST_LOCK_FREE) return false;
  if (pcie_carries(site->operation))
    return !is_integer_class(site->type_class) && site->type_class != TYPE_POINTER;
  // A reference to a byte or two is a CAS loop in any case.
  return site->size >= ATOMIC_WORD || site->alignment >= ATOMIC_WORD;
}

bool is_unsafe_on_host_memory(const Site* site) {
  return site->on_device && site->scope != THREADS_SYSTEM && pcie_drops(site);
}
