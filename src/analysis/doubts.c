#include "analysis/doubts.h"

static size_t* skips_of(Map* skips, const json_t* doubt) {
  size_t key[] = {count_member(doubt, "file"), count_member(doubt, "offset")};
  return map_get_or_new(skips, KEY_OF(key), sizeof(size_t));
}

void mark_doubted_names(Graph* graph, const Tree* tree, const ParseResults* results,
                        unsigned marks) {
  size_t* reads = allocate(tree->files.count * sizeof(size_t));
  Map skips = {0};
  EACH(result, *results) {
    if (result->failure || !json_is_true(json_object_get(result->facts, "saw_the_rest"))) continue;
    EACH_JSON(entry, json_object_get(result->facts, "files")) {
      const File* file = file_member(tree, entry, "file");
      if (file) reads[file->index]++;
    }
    EACH_JSON(doubt, json_object_get(result->facts, "doubted")) ++*skips_of(&skips, doubt);
  }
  EACH(result, *results) {
    EACH_JSON(doubt, json_object_get(result->facts, "doubted")) {
      const File* file = file_member(tree, doubt, "file");
      if (file && *skips_of(&skips, doubt) >= reads[file->index])
        graph_node(graph, count_member(doubt, "node"))->marks |= marks;
    }
  }
}
