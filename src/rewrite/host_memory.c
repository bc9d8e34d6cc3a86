#include "rewrite/host_memory.h"

#include "target/pcie.h"
#include "tree/edits.h"

bool needs_host_safety(const Run* run, const Site* site) {
  return is_unsafe_on_host_memory(site) &&
         (run->options.safe_host_atomics || (site->memory & MEMORY_HOST));
}

static bool wrap_object(const Site* site) {
  const char* reason = "PCIe would drop this atomic on host memory";
  File* file = site->file;
  if (!site->object_end || site->object_start >= site->object_end) return false;
  size_t name = token_starting_at(file, site->offset);
  insert_text(file, site->object_start, "cu2hip::host_safe(", reason);
  insert_text(file, site->object_end, ")", reason);
  if (token_is(file, name - 1, "->") && token_offset(file, name - 1) >= site->object_end)
    replace_token(file, name - 1, ".", reason);
  need_header(file, "cu2hip/host_safe.hpp");
  return true;
}

void rewrite_host_memory_atomics(Run* run) {
  EACH(site, run->facts.sites) {
    if (site->family != FAMILY_CUDA || !needs_host_safety(run, site)) continue;
    // With --safe-host-atomics, config.hpp switches the whole runtime over.
    site->made_safe = run->options.safe_host_atomics || wrap_object(site);
  }
}
