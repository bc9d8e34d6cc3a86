// system-scope-cost: an operation that is a CAS loop only because system scope is the default.
#include "rules/rules.h"
#include "target/lowering.h"
#include "tree/words.h"

static bool mentions(const Tree* tree, const char* text) {
  EACH(file, tree->files) {
    if (is_source(*file) && slice_contains((*file)->text, text)) return true;
  }
  return false;
}

void find_costly_system_scopes(const Evidence* evidence, Findings* findings) {
  // Another GPU or process needs system scope even in device memory.
  if (evidence->options->safe_host_atomics || mentions(evidence->tree, "EnablePeerAccess") ||
      mentions(evidence->tree, "IpcGetMemHandle"))
    return;
  EACH(site, evidence->facts->sites) {
    bool is_device_memory =
        !evidence->facts->has_host_visible_memory || site->memory == MEMORY_DEVICE;
    if (site->family != FAMILY_CUDA || !site->on_device || site->scope != THREADS_SYSTEM ||
        !is_slower_at_system_scope(site) || !is_device_memory ||
        has_word(site->file, "thread_scope_system")) {
      continue;
    }
    add_finding(
        findings, RULE_SYSTEM_SCOPE_COST, site->file, site->offset,
        format(
            "at the default system scope, %s is a CAS loop on every AMD GPU. Nothing here shares "
            "this memory with the host, so cuda::thread_scope_device would make it one instruction",
            op_name(site->operation)));
  }
}
