// host-memory-atomic: an operation that PCIe may drop.
#include "analysis/vocabulary.h"
#include "rules/rules.h"
#include "target/pcie.h"
#include "tree/conditions.h"
#include "tree/structure.h"

static void check_site(const Evidence* evidence, Findings* findings, const Site* site) {
  const char* name = site->family == FAMILY_LEGACY ? site->name : op_name(site->operation);
  const char* harm = "over PCIe, gfx9 to gfx11 drop it without an error";
  bool made_safe = evidence->translation->sites[site->index].made_safe;
  if (made_safe && (site->memory & MEMORY_HOST)) {
    add_finding(findings, RULE_HOST_MEMORY_ATOMIC, site->file, site->offset,
                format("%s reaches managed, pinned or registered memory, and %s; it now uses only "
                       "instructions that are safe there",
                       name, harm))
        ->severity = SEVERITY_NOTE;
  } else if (!made_safe && site->memory != MEMORY_DEVICE) {
    add_finding(
        findings, RULE_HOST_MEMORY_ATOMIC, site->file, site->offset,
        format("%s %s; if so, then %s. Pass --safe-host-atomics, or use system scope here", name,
               site->memory & MEMORY_HOST
                   ? "may reach managed, pinned or registered memory"
                   : "works on memory of unknown origin, which may be the host-visible "
                     "memory that this tree allocates",
               harm));
  }
}

// Inline PTX, nvcc's builtins and calls that no parse saw have no site, and so no known origin.
static bool is_droppable_without_site(const File* file, size_t token) {
  Slice text = token_text(file, token);
  if (token_at(file, token).kind == TOKEN_LITERAL) {
    bool updates = slice_contains(text, "atom.") || slice_starts_with(text, "\"red.");
    bool is_safe = slice_contains(text, ".sys") || slice_contains(text, ".shared") ||
                   slice_contains(text, ".cas") || slice_contains(text, ".exch") ||
                   (slice_contains(text, ".add") && !slice_contains(text, ".f"));
    return updates && !is_safe;
  }
  if (!is_word(file, token) || !token_is(file, token + 1, "(") || directive_of(file, token) ||
      is_declared_at(file, token))
    return false;
  if (slice_starts_with(text, "__nv_atomic_")) {
    Slice call = range_text(file, (TokenRange){token, closing_bracket(file, token + 1)});
    return !slice_contains(call, "_SCOPE_SYSTEM") &&
           (slice_contains(text, "_or") || slice_contains(text, "_and") ||
            slice_contains(text, "_xor") || slice_contains(text, "_min") ||
            slice_contains(text, "_max"));
  }
  AtomicOp operation = legacy_operation(text);
  return operation && legacy_scope(text) != THREADS_SYSTEM && !pcie_carries(operation);
}

static void check_tokens(const Evidence* evidence, Findings* findings, const File* file,
                         const Map* traced) {
  for (size_t i = 0; i < file->tokens.count; i++) {
    size_t key[] = {file->index, token_offset(file, i)};
    if (!is_droppable_without_site(file, i) || map_has(traced, KEY_OF(key)) ||
        qualifier_of(file, i) != NO_TOKEN ||
        is_dead_on_amd(file, i, evidence->options->cuda_arch)) {
      continue;
    }
    add_finding(findings, RULE_HOST_MEMORY_ATOMIC, file, token_offset(file, i),
                "the memory of this atomic was not traced, and the tree allocates host-visible "
                "memory, where gfx9 to gfx11 would drop it without an error. Pass "
                "--safe-host-atomics, or use system scope here");
  }
}

void find_host_memory_atomics(const Evidence* evidence, Findings* findings) {
  if (!evidence->facts->has_host_visible_memory) return;
  Map traced = {0};
  EACH(site, evidence->facts->sites) {
    if (is_unsafe_on_host_memory(site)) check_site(evidence, findings, site);
    size_t key[] = {site->file->index, site->offset};
    set_add(&traced, KEY_OF(key));
  }
  EACH(call, evidence->facts->own_calls) {
    size_t key[] = {call->file->index, call->offset};
    set_add(&traced, KEY_OF(key));
  }
  EACH(file, evidence->tree->files) {
    if (!evidence->options->safe_host_atomics) check_tokens(evidence, findings, *file, &traced);
  }
}
