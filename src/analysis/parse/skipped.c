// Device code in an #if branch that the parse skipped may use an atomic that otherwise looks
// host-only. Only its words are known, so declarations with those names are put in doubt.
#include "analysis/parse/pointer_escapes.h"
#include "analysis/parse/type_nodes.h"
#include "tree/conditions.h"
#include "tree/launches.h"

NodeId name_node(const Unit* unit, Slice name) {
  return node_named(format("name %.*s in %s", SLICE_ARGS(name), unit->request->root->path));
}

static void doubt_words(Unit* unit, const File* file, TokenRange range) {
  Platform device = {.pass = PASS_DEVICE, .cuda_arch = unit->request->cuda_arch};
  for (size_t i = range.first; i < range.end; i++) {
    if (!is_word(file, i) || directive_of(file, i)) continue;
    bool on_device = scope_of(file, i)->on_device || is_launch_argument(file, i);
    if (on_device && is_compiled(file, i, device) != TRUTH_FALSE) {
      record_node_at(unit, "doubted", (Place){file, token_offset(file, i)},
                     name_node(unit, token_text(file, i)));
    }
  }
}

void record_skipped_device_code(Unit* unit) {
  if (unit->request->mode == PARSE_DEVICE)
    json_object_set_new(unit->facts, "saw_the_rest", json_true());
  CXSourceRangeList* skipped = clang_getAllSkippedRanges(unit->parsed);
  for (unsigned i = 0; i < skipped->count; i++) {
    Place start = place_of(unit, clang_getRangeStart(skipped->ranges[i]));
    if (!start.file) continue;
    // An include guard skips the file the second time only.
    if (start.offset < token_offset(start.file, start.file->body_start)) continue;
    Place end = place_of(unit, clang_getRangeEnd(skipped->ranges[i]));
    TokenRange range = {token_from(start.file, start.offset), token_from(start.file, end.offset)};
    doubt_words(unit, start.file, range);
    trace_unseen_pointers(unit, start.file, range);
  }
  clang_disposeSourceRangeList(skipped);
}
