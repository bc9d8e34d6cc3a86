#include "rewrite/host_memory.h"

#include "rewrite/steps.h"
#include "target/pcie.h"

bool needs_host_safety(const Rewriter* rewriter, const Site* site) {
  return is_unsafe_on_host_memory(site) &&
         (rewriter->options->safe_host_atomics || (site->memory & MEMORY_HOST));
}

static bool wrap_object(Editor* editor, const Site* site) {
  const File* file = site->file;
  if (!site->object_end || site->object_start >= site->object_end) return false;
  size_t name = token_starting_at(file, site->offset);
  Change* change = begin_change(editor, "PCIe would drop this atomic on host memory");
  wrap_bytes(change, file, site->object_start, site->object_end, "cu2hip::host_safe(", ")");
  if (token_is(file, name - 1, "->") && token_offset(file, name - 1) >= site->object_end)
    replace_token(change, file, name - 1, ".");
  need_header(change, file, "cu2hip/host_safe.hpp");
  return commit_change(change);
}

// One wrap serves every instantiation.
static bool wrap_once(Editor* editor, const Site* site, Map* wrapped) {
  size_t key[] = {site->file->index, site->object_start, site->object_end};
  bool* is_wrapped = map_get_or_new(wrapped, KEY_OF(key), sizeof(bool));
  if (!*is_wrapped) *is_wrapped = wrap_object(editor, site);
  return *is_wrapped;
}

void rewrite_host_memory_atomics(Rewriter* rewriter) {
  Map wrapped = {0};
  EACH(site, rewriter->facts->sites) {
    if (site->family != FAMILY_CUDA || !needs_host_safety(rewriter, site)) continue;
    // With --safe-host-atomics, config.hpp switches the whole runtime over.
    rewriter->sites[site->index].made_safe =
        rewriter->options->safe_host_atomics || wrap_once(rewriter->editor, site, &wrapped);
  }
}
