// Device code in an #if branch that the parse skipped may use an atomic that otherwise looks
// host-only. Only its words are known, so declarations with those names are put in doubt.
#include "analysis/memory_kinds.h"
#include "analysis/parse/type_nodes.h"
#include "tree/conditions.h"
#include "tree/launches.h"

NodeId name_node(const Unit* unit, Slice name) {
  return node_named(format("name %.*s in %s", SLICE_ARGS(name), unit->request->root->path));
}

// `cudaMallocManaged(&name, ...)` under a macro that the build may set.
static void note_allocation(Unit* unit, const File* file, size_t call) {
  if (allocated_by(token_text(file, call)) != MEMORY_HOST ||
      is_dead_on_amd(file, call, unit->request->cuda_arch))
    return;
  TokenRanges arguments = split_arguments(file, call + 1);
  if (!arguments.count) return;
  size_t name = arguments.items[0].end - 1;
  while (name > call && !is_word(file, name)) name--;
  record_pair(unit, "flows", memory_source(MEMORY_HOST), name_node(unit, token_text(file, name)));
}

static void doubt_words(Unit* unit, const File* file, size_t start, size_t end) {
  Platform device = {.pass = PASS_DEVICE, .cuda_arch = unit->request->cuda_arch};
  for (size_t i = 0; i < file->tokens.count && token_offset(file, i) < end; i++) {
    if (token_offset(file, i) < start || !is_word(file, i) || directive_of(file, i)) continue;
    note_allocation(unit, file, i);
    bool on_device = scope_of(file, i)->on_device || is_launch_argument(file, i);
    if (on_device && is_compiled(file, i, device) != TRUTH_FALSE) {
      record_node(unit, "doubted", name_node(unit, token_text(file, i)));
    }
  }
}

void record_skipped_device_code(Unit* unit) {
  CXSourceRangeList* skipped = clang_getAllSkippedRanges(unit->parsed);
  for (unsigned i = 0; i < skipped->count; i++) {
    Place start = place_of(unit, clang_getRangeStart(skipped->ranges[i]));
    if (!start.file) continue;
    // An include guard skips the file the second time only.
    if (start.offset < token_offset(start.file, start.file->body_start)) continue;
    doubt_words(unit, start.file, start.offset,
                place_of(unit, clang_getRangeEnd(skipped->ranges[i])).offset);
  }
  clang_disposeSourceRangeList(skipped);
}
