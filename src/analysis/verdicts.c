// Host-only and device `std::atomic<int>` are one type to the compiler, so the decision is made for
// each place that spells it. Declarations that must keep one type are merged, across units too, and
// all that are merged with something in device code become wrappers together.
#include "analysis/verdicts.h"

#include "analysis/doubts.h"
#include "analysis/host_variables.h"
#include "analysis/vocabulary.h"
#include "tree/closures.h"
#include "tree/conditions.h"
#include "tree/launches.h"
#include "tree/structure.h"
#include "tree/words.h"

enum { MARK_DEVICE = 1, MARK_SPELLED = 2, MARK_DOUBTED = 4 };

// What the parses said about one spelling.
typedef struct {
  NodeId node;
  const char* doubt;
} Sighting;

typedef struct {
  const Options* options;
  const Tree* tree;
  Facts* facts;
  Graph graph;
  Map sightings;          // a file's index and an offset to a Sighting
  const char** failures;  // by File.index: the first failure of a parse that should have read it
  const bool* near_device_code;  // by File.index
  VECTOR(size_t)
  unseen_locals;  // of the spellings: in host functions, in branches that no parse took
} Decision;

bool is_device_node(Graph* graph, NodeId id) {
  return id && (graph_node(graph, id)->marks & MARK_DEVICE);
}

bool is_qualified_std_atomic(const File* file, size_t token) {
  size_t qualifier = qualifier_of(file, token);
  return token_is(file, qualifier, "std") && qualifier_of(file, qualifier) == NO_TOKEN &&
         is_std_atomic_name(token_text(file, token)) && is_code(file, token);
}

static Sighting* sighting_at(Decision* decision, const File* file, size_t offset) {
  size_t key[] = {file->index, offset};
  return map_get_or_new(&decision->sightings, KEY_OF(key), sizeof(Sighting));
}

static void add_to_graph(Graph* graph, json_t* facts) {
  EACH_JSON(pair, json_object_get(facts, "joins")) {
    merge_nodes(graph_node_at(graph, pair, 0), graph_node_at(graph, pair, 1));
  }
  add_edges(graph, json_object_get(facts, "uses"));
  add_edges(graph, json_object_get(facts, "named"));
  mark_nodes(graph, json_object_get(facts, "device"), MARK_DEVICE);
  EACH_JSON(spelling, json_object_get(facts, "spellings")) {
    graph_node(graph, count_member(spelling, "node"))->marks |= MARK_SPELLED;
  }
}

// A template that assigns its parameter to something spelled `std::atomic` accepts only that type.
static void pin_templates(Graph* graph, const ParseResults* results) {
  for (bool changed = true; changed;) {
    changed = false;
    EACH(result, *results) {
      EACH_JSON(pair, json_object_get(result->facts, "uses")) {
        GraphNode* parameter = graph_node_at(graph, pair, 0);
        if (parameter->marks & MARK_SPELLED)
          changed |= merge_nodes(parameter, graph_node_at(graph, pair, 1));
      }
    }
  }
}

static bool has_device_spelling(Decision* decision, json_t* facts) {
  EACH_JSON(spelling, json_object_get(facts, "spellings")) {
    if (is_device_node(&decision->graph, count_member(spelling, "node"))) return true;
  }
  return false;
}

static void note_sightings(Decision* decision, const ParseResult* result) {
  bool has_device = has_device_spelling(decision, result->facts);
  EACH_JSON(spelling, json_object_get(result->facts, "spellings")) {
    const File* file = file_member(decision->tree, spelling, "file");
    if (!file) continue;
    Sighting* sighting = sighting_at(decision, file, count_member(spelling, "offset"));
    sighting->node = count_member(spelling, "node");
    if (graph_node(&decision->graph, sighting->node)->marks & MARK_DOUBTED) {
      sighting->doubt =
          "device code in an #if branch that no parse took uses its name. Give the -D that selects "
          "that branch after '--'";
    }
    if (has_device && json_is_true(json_object_get(spelling, "compared"))) {
      sighting->doubt =
          "types are matched against it, and other std atomics here became wrappers. "
          "If those should match too, add the same for cu2hip::stdlib";
    }
    if (json_is_true(json_object_get(result->facts, "untraced"))) {
      sighting->doubt = format(
          "device code in %s uses a std atomic whose declaration was not found. "
          "If it is this one, write cu2hip::stdlib in place of std",
          result->root->path);
    }
  }
}

static void note_failure(Decision* decision, const ParseResult* result) {
  if (!result->failure) return;
  Files closure = include_closure(result->root);
  EACH(file, closure) {
    const char** failure = &decision->failures[(*file)->index];
    if (*failure) continue;
    *failure =
        format("%s did not parse: %s. %s", result->root->path, result->failure,
               result->facts
                   ? "Give the flags that it needs after '--', or a compile_commands.json with -p"
                   : "Leave the unit out with --exclude");
  }
}

static const char* why_unseen(const Decision* decision, const File* file, size_t token) {
  if (!decision->facts->analysed) return "--no-analysis was given. Run without it";
  if (decision->failures[file->index]) return decision->failures[file->index];
  if (is_conditional(file, token)) {
    return "it is in an #if branch that no parse took. Give the -D that selects it after '--'";
  }
  return directive_of(file, token)
             ? "no parsed code expands this macro. If device code does, write "
               "cu2hip::stdlib in place of std"
             : "no parsed code reaches it. If device code does, write "
               "cu2hip::stdlib in place of std";
}

static const bool* find_files_near_device_code(const Tree* tree) {
  Files on_device = {0};
  EACH(file, tree->files) {
    if ((*file)->has_device_code || (*file)->kind == FILE_CUDA_UNIT) PUSH(on_device, *file);
  }
  return seen_together_with(tree, &on_device);
}

static bool is_in_device_code(const File* file, const Tree* tree, size_t token) {
  if (scope_of(file, token)->on_device) return true;
  // A declaration without a body, such as a kernel's explicit instantiation.
  for (size_t i = token; i != NO_TOKEN && !token_in(file, i, "; { }"); i = token_before(file, i)) {
    if (map_has(&tree->device_markers, token_text(file, i))) return true;
  }
  // The atomic of `std::atomic_load(&n)` or `sizeof(...)` does not itself go to the kernel.
  return is_launch_argument(file, token) && !token_is(file, token + 1, "(") &&
         !token_is(file, qualified_name_start(file, token) - 2, "sizeof");
}

// No parse saw the spelling, so its surroundings are all there is to go by.
static void decide_unseen(Decision* decision, Spelling* spelling) {
  const File* file = spelling->file;
  size_t token = spelling->token;
  Platform device = {.pass = PASS_DEVICE, .cuda_arch = decision->options->cuda_arch};
  bool device_may_compile = is_compiled(file, token, device) != TRUTH_FALSE;
  bool failed = decision->failures[file->index];
  bool in_device_code = is_in_device_code(file, decision->tree, token);
  if (in_device_code && device_may_compile && decision->facts->analysed) {
    spelling->verdict = VERDICT_DEVICE;
  } else if (!device_may_compile || (!failed && !decision->near_device_code[file->index])) {
    spelling->verdict = VERDICT_HOST_ONLY;
  } else {
    spelling->cause = why_unseen(decision, file, token);
    if (decision->facts->analysed && !failed && is_local_to_host_function(file, token))
      PUSH(decision->unseen_locals, decision->facts->spellings.count);
  }
}

// Device code can use a host function's atomic only if it spells the type too, or deduces it.
static void decide_unseen_locals(const Decision* decision) {
  if (!decision->unseen_locals.count || device_code_deduces_types(decision->tree)) return;
  EACH(spelling, decision->facts->spellings) {
    if (spelling->verdict == VERDICT_DEVICE) return;
  }
  EACH(index, decision->unseen_locals) {
    decision->facts->spellings.items[*index].verdict = VERDICT_HOST_ONLY;
    decision->facts->spellings.items[*index].cause = NULL;
  }
}

static void decide(Decision* decision, const File* file, size_t token) {
  // `using std::atomic;` stays as it is. Each use of the bare name is a spelling of its own.
  bool is_imported =
      token_is(file, token_before(file, qualified_name_start(file, token)), "using") &&
      token_in(file, token + 1, "; ,");
  size_t key[] = {file->index, token_offset(file, token)};
  const Sighting* sighting = map_get(&decision->sightings, KEY_OF(key));
  if (is_imported || (!sighting && !is_qualified_std_atomic(file, token))) return;
  Spelling spelling = {.file = file, .token = token};
  if (!sighting) {
    decide_unseen(decision, &spelling);
  } else if (is_device_node(&decision->graph, sighting->node)) {
    spelling.verdict = VERDICT_DEVICE;
  } else {
    spelling.cause =
        decision->failures[file->index] ? decision->failures[file->index] : sighting->doubt;
    if (!spelling.cause) spelling.verdict = VERDICT_HOST_ONLY;
  }
  PUSH(decision->facts->spellings, spelling);
}

Graph decide_spellings(const Options* options, const Tree* tree, const ParseResults* results,
                       Facts* facts) {
  Decision decision = {.options = options,
                       .tree = tree,
                       .facts = facts,
                       .near_device_code = find_files_near_device_code(tree),
                       .failures = (const char**)allocate(tree->files.count * sizeof(char*))};
  EACH(result, *results) add_to_graph(&decision.graph, result->facts);
  mark_doubted_names(&decision.graph, tree, results, MARK_DOUBTED);
  pin_templates(&decision.graph, results);
  spread_marks(&decision.graph, MARK_DEVICE | MARK_DOUBTED);
  EACH(result, *results) {
    note_sightings(&decision, result);
    note_failure(&decision, result);
  }
  EACH(file, tree->files) {
    EACH_WORD(i, *file, .passing = is_std_atomic_name) decide(&decision, *file, i);
  }
  decide_unseen_locals(&decision);
  return decision.graph;
}

void clear_host_atomics(const Options* options, const Tree* tree, const ParseResults* results,
                        const ParseResults* probes, Facts* facts) {
  if (!probes->count) return;
  ParseResults all = {0};
  EACH(result, *results) PUSH(all, *result);
  EACH(result, *probes) PUSH(all, *result);
  Facts wider = {.analysed = true};
  decide_spellings(options, tree, &all, &wider);
  Map cleared = {0};
  EACH(spelling, wider.spellings) {
    size_t key[] = {spelling->file->index, spelling->token};
    if (spelling->verdict == VERDICT_HOST_ONLY) set_add(&cleared, KEY_OF(key));
  }
  EACH(spelling, facts->spellings) {
    size_t key[] = {spelling->file->index, spelling->token};
    if (!map_has(&cleared, KEY_OF(key))) continue;
    spelling->verdict = VERDICT_HOST_ONLY;
    spelling->cause = NULL;
  }
}
