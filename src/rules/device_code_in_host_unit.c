// device-code-in-host-unit: the include by which a host-compiled unit reaches device atomics.
#include "rules/rules.h"
#include "tree/tokens.h"

static const char* place(const File* file, size_t offset) {
  return format("%s:%zu", file->path, position_at(file, offset).line);
}

void find_device_code_in_host_units(const Evidence* evidence, Findings* findings) {
  EACH(file, evidence->tree->files) {
    const FileFacts* facts = &evidence->facts->files[(*file)->index];
    if (!facts->chain.count) continue;
    Strings chain = {0};
    EACH(step, facts->chain) PUSH(chain, place(step->file, step->include->offset));
    PUSH(chain, place(facts->atomic_file, token_offset(facts->atomic_file, facts->atomic_token)));
    add_finding(
        findings, RULE_DEVICE_CODE_IN_HOST_UNIT, *file, facts->chain.items[0].include->offset - 1,
        format("this unit reaches %.*s, which a host compiler does not declare (%s); build it "
               "with hipcc, or put the device code under #ifdef __CUDACC__",
               SLICE_ARGS(token_text(facts->atomic_file, facts->atomic_token)),
               join_strings(&chain, " -> ")));
  }
}
