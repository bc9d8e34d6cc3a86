// Builds a run in memory, without Check, so that the fuzzer can use it too.
#include "one_file.h"

#include <stdlib.h>

#include "analysis/analyse.h"
#include "rewrite/rewrite.h"
#include "rules/rules.h"
#include "tree/discover.h"
#include "tree/includes.h"

static void require(bool done) {
  if (!done) abort();
}

// Loading the tables takes far longer than translating a small file, so runs share them.
static Mappings tables;

void release_runs(void) {
  tables = (Mappings){0};
  release_all_memory();
}

Run* run_on(const char* name, const char* text) {
  Run* run = NEW(Run);
  run->options = (Options){.cuda_arch = 700, .cuda_path = "none", .no_analysis = true};
  run->tree.root = "/nonexistent";
  File* file = NEW(File);
  *file = (File){.path = name, .kind = kind_from_name(name), .text = slice_of(text)};
  index_lines(file);
  PUSH(run->tree.files, file);
  map_put(&run->tree.by_path, slice_of(name), file);
  Error error = {0};
  if (!tables.names.count) require(load_builtin_mappings(&tables, &error));
  run->mappings = tables;
  require(read_sources(&run->tree, &run->mappings, &error));
  return run;
}

const char* translate_tokens(Run* run) {
  Error error = {0};
  require(analyse(run, &error));
  run->translation = rewrite_tree(&run->options, &run->mappings, &run->tree, &run->facts);
  run->findings = run->translation.findings;
  apply_rules(run);
  return copy_slice(edited_text(run->tree.files.items[0], &run->translation.files->edits));
}
