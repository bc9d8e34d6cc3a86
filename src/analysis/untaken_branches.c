#include "analysis/untaken_branches.h"

#include "analysis/verdicts.h"
#include "analysis/vocabulary.h"
#include "tree/closures.h"
#include "tree/words.h"

// The macro of `#ifdef M` or `#if defined(M)`, unless it is the compiler's; else NO_TOKEN.
static size_t switch_of(const File* file, const Directive* branch) {
  size_t name = branch->end - 1 - token_is(file, branch->end - 1, ")");
  bool is_test = slice_is(branch->name, "ifdef") ||
                 (slice_is(branch->name, "if") && token_is(file, branch->first + 2, "defined") &&
                  name <= branch->first + 4);
  return is_test && !slice_starts_with(token_text(file, name), "_") ? name : NO_TOKEN;
}

static void add_switches(const File* file, size_t token, Strings* flags) {
  const Directive* branch = NULL;
  EACH(directive, file->directives) {
    if (directive->end <= token) branch = directive->branch_after;
  }
  for (; branch; branch = branch->outer_branch) {
    size_t name = switch_of(file, branch);
    if (name == NO_TOKEN) continue;
    Slice text = token_text(file, name);
    const char* flag = format("-D%.*s", SLICE_ARGS(text));
    if (!strings_contain(flags, flag)) PUSH(*flags, flag);
  }
}

// `IF_DEBUG(std::atomic<int> count;)` is hidden by the #ifdef around that macro's definition.
static void add_switches_of_macro(const File* file, size_t token, Strings* flags) {
  size_t open = token;
  while (open != NO_TOKEN && !token_in(file, open, "( ) ; { }")) open = token_before(file, open);
  if (!token_is(file, open, "(") || !is_word(file, open - 1)) return;
  const char* macro = copy_slice(token_text(file, open - 1));
  Files closure = include_closure(file);
  EACH(member, closure) {
    EACH_WORD(name, *member, .among = macro) {
      if (is_macro_being_defined(*member, name)) add_switches(*member, name, flags);
    }
  }
}

const Strings* flags_for_untaken_branches(const Tree* tree, const ParseResults* results) {
  Map seen = {0};
  EACH(result, *results) {
    EACH_JSON(spelling, json_object_get(result->facts, "spellings")) {
      size_t key[] = {count_member(spelling, "file"), count_member(spelling, "offset")};
      set_add(&seen, KEY_OF(key));
    }
  }
  Strings* flags = allocate(tree->files.count * sizeof(Strings));
  EACH(file, tree->files) {
    EACH_WORD(token, *file, .passing = is_std_atomic_name) {
      size_t key[] = {(*file)->index, token_offset(*file, token)};
      if ((*file)->excluded || !is_qualified_std_atomic(*file, token) ||
          map_has(&seen, KEY_OF(key)))
        continue;
      add_switches(*file, token, &flags[(*file)->index]);
      add_switches_of_macro(*file, token, &flags[(*file)->index]);
    }
  }
  return flags;
}
