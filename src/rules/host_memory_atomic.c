// host-memory-atomic: an operation that PCIe may drop.
#include "analysis/named_memory.h"
#include "analysis/programs.h"
#include "analysis/vocabulary.h"
#include "base/path.h"
#include "rules/rules.h"
#include "target/pcie.h"
#include "tree/conditions.h"
#include "tree/structure.h"
#include "tree/used_functions.h"

#define HARM "over PCIe, gfx9 to gfx11 drop it without an error"
#define MEND "Pass --safe-host-atomics, or use system scope here"

typedef struct {
  const Evidence* evidence;
  Findings* findings;
  Map names_in_use;
  Graph* programs;
  Map traced;  // the places of calls that a parse saw
} Check;

// Has no file if none can reach it.
static SourcePlace nearest_escape(const Check* check, const File* file) {
  SourcePlace nearest = {0};
  EACH(escape, check->evidence->facts->host_escapes) {
    if (are_in_separate_programs(check->programs, escape->file, file)) continue;
    if (!nearest.file || shared_folders(escape->file->path, file->path) >
                             shared_folders(nearest.file->path, file->path))
      nearest = *escape;
  }
  return nearest;
}

// Memory of unknown origin can be the host's only if some of that leaves the trace.
static void judge(const Check* check, SourcePlace at, const char* name, unsigned memory) {
  if (memory & MEMORY_HOST) {
    add_finding(
        check->findings, RULE_HOST_MEMORY_ATOMIC, at.file, at.offset,
        format("%s may reach managed, pinned or registered memory; if so, then " HARM ". " MEND,
               name));
    return;
  }
  if (!(memory & MEMORY_UNTRACED)) return;
  SourcePlace escape = nearest_escape(check, at.file);
  if (escape.file && is_in_use(&check->names_in_use, at.file, token_from(at.file, at.offset))) {
    add_finding(check->findings, RULE_HOST_MEMORY_ATOMIC, at.file, at.offset,
                format("%s works on memory of unknown origin, which may be the host-visible memory "
                       "that the trace loses at %s:%zu; if so, then " HARM ". " MEND,
                       name, escape.file->path, position_at(escape.file, escape.offset).line));
  }
}

static void check_site(const Check* check, const Site* site) {
  const char* name = site->family == FAMILY_LEGACY ? site->name : op_name(site->operation);
  if (!check->evidence->translation->sites[site->index].made_safe) {
    judge(check, (SourcePlace){site->file, site->offset}, name,
          site->memory ? site->memory : MEMORY_UNTRACED);
  } else if (site->memory & MEMORY_HOST) {
    add_finding(check->findings, RULE_HOST_MEMORY_ATOMIC, site->file, site->offset,
                format("%s reaches managed, pinned or registered memory, and " HARM
                       "; it now uses only instructions that are safe there",
                       name))
        ->severity = SEVERITY_NOTE;
  }
}

// Inline PTX, nvcc's builtins and calls that no parse saw have no site.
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

static void check_tokens(const Check* check, const File* file) {
  const Evidence* evidence = check->evidence;
  for (size_t i = 0; i < file->tokens.count; i++) {
    size_t key[] = {file->index, token_offset(file, i)};
    if (!is_droppable_without_site(file, i) || map_has(&check->traced, KEY_OF(key)) ||
        qualifier_of(file, i) != NO_TOKEN ||
        is_dead_on_amd(file, i, evidence->options->cuda_arch)) {
      continue;
    }
    judge(check, (SourcePlace){file, token_offset(file, i)},
          is_word(file, i) ? copy_slice(token_text(file, i)) : "this PTX atomic",
          memory_named_near(evidence->facts, evidence->tree, file, i));
  }
}

void find_host_memory_atomics(const Evidence* evidence, Findings* findings) {
  if (!evidence->facts->has_host_visible_memory) return;
  Graph programs = {0};
  Check check = {.evidence = evidence, .findings = findings, .programs = &programs};
  if (evidence->facts->host_escapes.count) {
    check.names_in_use = find_names_in_use(evidence->tree);
    programs = find_programs(evidence->tree);
  }
  EACH(site, evidence->facts->sites) {
    if (is_unsafe_on_host_memory(site)) check_site(&check, site);
    size_t key[] = {site->file->index, site->offset};
    set_add(&check.traced, KEY_OF(key));
  }
  EACH(call, evidence->facts->own_calls) {
    size_t key[] = {call->file->index, call->offset};
    set_add(&check.traced, KEY_OF(key));
  }
  EACH(file, evidence->tree->files) {
    if (!evidence->options->safe_host_atomics) check_tokens(&check, *file);
  }
}
