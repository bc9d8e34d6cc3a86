#include "analysis/programs.h"

#include "tree/structure.h"
#include "tree/words.h"

enum { HAS_MAIN = 1 };

// Members are left out: their class comes in a header, which joins the files already.
static void note_definitions(const File* file, Map* definers) {
  EACH(scope, file->scopes) {
    size_t name = scope->kind == SCOPE_FUNCTION ? function_name(file, scope) : NO_TOKEN;
    if (!is_word(file, name) || parent_scope(file, scope)->kind == SCOPE_CLASS) continue;
    Files* files = map_get_or_new(definers, token_text(file, name), sizeof(Files));
    if (!files->count || LAST(*files) != file) PUSH(*files, file);
  }
}

static bool is_prototype(const File* file, size_t token) {
  if (!token_is(file, token + 1, "(") || scope_of(file, token)->kind == SCOPE_CLASS) return false;
  bool is_declared = enclosing_function(file, token) || directive_of(file, token)
                         ? token_in(file, token - 1, "void int bool cudaError_t")
                         : is_declared_at(file, token);
  return is_declared && token_in(file, closing_bracket(file, token + 1) + 1, "; noexcept");
}

static bool holds_one_of(Graph* programs, const File* file, const Files* others) {
  EACH(other, *others) {
    if (graph_node(programs, (*other)->index) == graph_node(programs, file->index)) return true;
  }
  return false;
}

static void join(Graph* programs, const File* left, const File* right) {
  merge_nodes(graph_node(programs, left->index), graph_node(programs, right->index));
}

static void join_by_prototypes(Graph* programs, const File* file, const Map* definers) {
  EACH_WORD(name, file, .keys_of = definers) {
    const Files* files = map_get(definers, token_text(file, name));
    if (!is_prototype(file, name) || holds_one_of(programs, file, files)) continue;
    EACH(definer, *files) join(programs, file, *definer);
  }
}

Graph find_programs(const Tree* tree) {
  Graph programs = {0};
  Map definers = {0};
  EACH(file, tree->files) {
    note_definitions(*file, &definers);
    EACH(includer, (*file)->includers) join(&programs, *file, *includer);
  }
  EACH(file, tree->files) join_by_prototypes(&programs, *file, &definers);
  EACH(file, tree->files) {
    if (defines_main(*file)) graph_node(&programs, (*file)->index)->marks = HAS_MAIN;
  }
  return programs;
}

bool are_in_separate_programs(Graph* programs, const File* left, const File* right) {
  const GraphNode* first = graph_node(programs, left->index);
  const GraphNode* second = graph_node(programs, right->index);
  return first != second && first->marks == HAS_MAIN && second->marks == HAS_MAIN;
}
