// Handles `#define CHECK(call) check(cuda##call)`, where no token spells a whole CUDA name. The
// macro's uses show which names it makes, and so what the prefix must become.
#include "analysis/vocabulary.h"
#include "rewrite/steps.h"
#include "tree/words.h"

typedef struct {
  const File* file;
  size_t prefix;
  size_t parameter;  // the place of the pasted parameter in the macro's list
  const char* hip_prefix;
} Paste;

typedef VECTOR(Paste) Pastes;

static bool find_parameter(const File* file, const Directive* macro, size_t token, size_t* place) {
  size_t body = macro_body_start(file, macro);
  for (size_t i = macro->first + 4; i < body; i += 2) {
    *place = (i - macro->first - 4) / 2;
    if (slices_equal(token_text(file, i), token_text(file, token))) return true;
  }
  return false;
}

static void find_pastes(const File* file, const Directive* macro, Map* pastes) {
  for (size_t i = macro->first + 3; i + 2 < macro->end; i++) {
    Slice prefix = token_text(file, i);
    Paste paste = {.file = file, .prefix = i};
    if (token_is(file, i + 1, "##") && !token_is(file, i - 1, "##") &&
        (slice_starts_with(prefix, "__") || slice_starts_with(prefix, "atomic") ||
         slice_starts_with(prefix, "cu") || slice_starts_with(prefix, "CU")) &&
        find_parameter(file, macro, i + 2, &paste.parameter)) {
      Pastes* list = map_get_or_new(pastes, token_text(file, macro->first + 2), sizeof(Pastes));
      PUSH(*list, paste);
    }
  }
}

static void rename_prefix(Editor* editor, const Paste* paste, const Mapping* mapping) {
  Change* change = begin_change(editor, "the start of pasted CUDA names");
  // Nothing can be pasted onto `::`, and nothing needs to be.
  size_t end = paste->prefix + (ends_with(paste->hip_prefix, "::") ? 2 : 1);
  // A prefix that is a whole name too, as in `cudaMemcpy##kind`, has been renamed by its row.
  if (!is_replaced(editor, paste->file, token_offset(paste->file, paste->prefix)))
    replace_tokens(change, paste->file, (TokenRange){paste->prefix, end}, paste->hip_prefix);
  need_header_of(change, paste->file, mapping);
  commit_change(change);
}

static void check_use(Rewriter* rewriter, const File* file, size_t use, Paste* paste) {
  TokenRanges arguments = split_arguments(file, use + 1);
  if (paste->parameter >= arguments.count) return;
  size_t first = arguments.items[paste->parameter].first;
  Slice tail = token_text(paste->file, paste->prefix + 4);
  if (!token_is(paste->file, paste->prefix + 3, "##")) tail.size = 0;
  const char* rest = format("%.*s%.*s", SLICE_ARGS(token_text(file, first)), SLICE_ARGS(tail));
  const char* name = format("%.*s%s", SLICE_ARGS(token_text(paste->file, paste->prefix)), rest);
  const Mapping* mapping = map_get(&rewriter->mappings->names, slice_of(name));
  if (legacy_operation(slice_of(name)) && legacy_scope(slice_of(name)) != THREADS_DEVICE) {
    report_untranslated(rewriter, file, first, format("pasting '%s' together", name),
                        "spell it out, and it is translated");
  }
  if (!mapping) return;
  if (mapping->hip && ends_with(mapping->hip, rest)) {
    const char* prefix = copy_slice((Slice){mapping->hip, strlen(mapping->hip) - strlen(rest)});
    if (!paste->hip_prefix) {
      paste->hip_prefix = prefix;
      rename_prefix(rewriter->editor, paste, mapping);
    }
    if (equal(paste->hip_prefix, prefix)) return;
  }
  report_untranslated(
      rewriter, file, first, format("pasting '%s' together", name),
      mapping->hip ? format("spell it out, and it becomes '%s'", mapping->hip) : mapping->note);
}

void rewrite_pasted_names(Rewriter* rewriter) {
  Map pastes = {0};
  EACH(file, rewriter->tree->files) {
    EACH(directive, (*file)->directives) {
      if (slice_is(directive->name, "define")) find_pastes(*file, directive, &pastes);
    }
  }
  EACH(file, rewriter->tree->files) {
    EACH_WORD(i, *file, .keys_of = &pastes) {
      Pastes* list = map_get(&pastes, token_text(*file, i));
      if (!token_is(*file, i + 1, "(") || is_macro_being_defined(*file, i)) continue;
      EACH(paste, *list) check_use(rewriter, *file, i, paste);
    }
  }
}
