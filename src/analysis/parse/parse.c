// The worker exits when it is done, so nothing here is released.
#include <stdlib.h>

#include "analysis/parse/diagnostics.h"
#include "analysis/parse/guesses.h"
#include "analysis/parse/walk.h"
#include "base/path.h"
#include "flow/encoding.h"
#include "tree/closures.h"

#define GUESSES OVERLAY_FOLDER "/guesses.h"
#define SHARED OVERLAY_FOLDER "/shared.h"

typedef VECTOR(struct CXUnsavedFile) UnsavedFiles;

static UnsavedFiles unsaved_files(const ParseRequest* request, const Guesses* guesses) {
  UnsavedFiles files = {0};
  EACH(file, request->overlay->shared) {
    PUSH(files, (struct CXUnsavedFile){file->path, file->text.data, file->text.size});
  }
  PUSH(files, (struct CXUnsavedFile){GUESSES, buffer_text(&guesses->header), guesses->header.size});
  Files closure = include_closure(request->root);
  EACH(file, closure) {
    Slice text = request->overlay->patched[(*file)->index];
    if (guesses->mixes_orders) text = with_std_orders(*file, text.data ? text : (*file)->text);
    text = with_shared_as_marks(*file, text, &guesses->refused_shared);
    if (!text.data) continue;
    PUSH(files, (struct CXUnsavedFile){join_path(request->tree->root, (*file)->path), text.data,
                                       text.size});
  }
  return files;
}

static void note_file(CXFile file, CXSourceLocation* stack, unsigned depth, CXClientData unit) {
  (void)stack;
  (void)depth;
  const File* own = tree_file(unit, file);
  if (own) record(unit, "files", json_pack("{s:o}", "file", json_count(own->index)));
  const char* path = take_string(clang_getFileName(file));
  if (!starts_with(path, OVERLAY_FOLDER)) record(unit, "read", json_text(path));
}

// The worker is a process of its own, so a crash needs no thread to recover on.
static CXIndex new_index(void) {
  setenv("LIBCLANG_NOTHREADS", "1", 1);
  setenv("LIBCLANG_DISABLE_CRASH_RECOVERY", "1", 1);
  return clang_createIndex(0, 0);
}

static bool run_clang(Unit* unit, const char* path, const Strings* flags,
                      const UnsavedFiles* unsaved, unsigned options) {
  return clang_parseTranslationUnit2(new_index(), path, flags->items, (int)flags->count,
                                     unsaved->items, (unsigned)unsaved->count, options,
                                     &unit->parsed) == CXError_Success;
}

static bool parse(Unit* unit, const Guesses* guesses) {
  const ParseRequest* request = unit->request;
  UnsavedFiles unsaved = unsaved_files(request, guesses);
  Strings flags = {0};
  EACH(flag, request->flags) {
    if (!request->precompiled || !is_implicit_include(*flag)) PUSH(flags, *flag);
  }
  if (request->precompiled) {
    // It was built a moment ago with these flags, and the overlay in it would not pass the check.
    const char* const words[] = {"-Xclang", "-include-pch",     "-Xclang", request->precompiled,
                                 "-Xclang", "-fno-validate-pch"};
    for (size_t i = 0; i < COUNT(words); i++) PUSH(flags, words[i]);
  }
  PUSH(flags, "-include" GUESSES);
  unsigned options = CXTranslationUnit_KeepGoing;
  // Without this, libclang does not say what it skipped.
  if (request->has_std_atomics || request->traces_pointers)
    options |= CXTranslationUnit_DetailedPreprocessingRecord;
  unit->files = (Map){0};
  return run_clang(unit, join_path(request->tree->root, request->root->path), &flags, &unsaved,
                   options);
}

// One unknown name can hide the next. The errors that are reported stay those of the first parse.
static bool parse_again_with_guesses(Unit* unit) {
  enum { MOST_ROUNDS = 3 };
  Guesses guesses = {.refused_shared = find_refused_shared(unit)};
  for (int round = 0; round < MOST_ROUNDS; round++) {
    bool has_guessed = unit->request->has_atomics && guess_unknown_names(unit, &guesses);
    if (!has_guessed && (round || !guesses.refused_shared.count)) break;
    clang_disposeTranslationUnit(unit->parsed);
    if (!parse(unit, &guesses)) return false;
  }
  return true;
}

// A shared header puts the libraries ahead of the user's code, where one of their names may clash.
static bool parse_as_written_if_needed(Unit* unit, ParseRequest* request) {
  if (!parse(unit, &(Guesses){0})) return false;
  if (!request->precompiled || !may_clash_with_library(unit)) return true;
  clang_disposeTranslationUnit(unit->parsed);
  request->precompiled = NULL;
  return parse(unit, &(Guesses){0});
}

Slice parse_and_walk(void* request) {
  Unit unit = {.request = request, .facts = json_object()};
  if (!parse_as_written_if_needed(&unit, request)) {
    json_object_set_new(unit.facts, "failure", json_string("libclang refused the compiler flags"));
    return json_finish(unit.facts, JSON_COMPACT);
  }
  record_diagnostics(&unit);
  clang_getInclusions(unit.parsed, note_file, &unit);
  EACH(path, unit.request->precompiled_from) record(&unit, "read", json_text(*path));
  if (parse_again_with_guesses(&unit)) walk_unit(&unit);
  json_object_set_new(unit.facts, "module", encode_module(&unit.module));
  return json_finish(unit.facts, JSON_COMPACT);
}

Slice precompile(void* request) {
  Unit unit = {.request = request, .facts = json_object()};
  Strings flags = {0};
  EACH(flag, unit.request->flags) PUSH(flags, *flag);
  // Otherwise each unit would instantiate what the headers themselves use.
  PUSH(flags, "-fpch-instantiate-templates");
  Slice text = unit.request->shared_includes;
  UnsavedFiles unsaved = unsaved_files(request, &(Guesses){0});
  PUSH(unsaved, (struct CXUnsavedFile){SHARED, text.data, text.size});
  unsigned options = CXTranslationUnit_Incomplete | CXTranslationUnit_ForSerialization;
  if (!run_clang(&unit, SHARED, &flags, &unsaved, options)) return slice_of("");
  record_diagnostics(&unit);
  clang_getInclusions(unit.parsed, note_file, &unit);
  // A library that reaches into the tree, or has errors, is left for each unit to parse.
  bool usable =
      !json_object_get(unit.facts, "failure") && !json_object_get(unit.facts, "files") &&
      clang_saveTranslationUnit(unit.parsed, unit.request->precompiled, 0) == CXSaveError_None;
  return usable ? json_finish(unit.facts, JSON_COMPACT) : slice_of("");
}
