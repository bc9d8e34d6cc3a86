#include "analysis/named_memory.h"

#include "tree/structure.h"
#include "tree/words.h"

typedef struct {
  const Facts* facts;
  const Tree* tree;
  Map macros;  // whose uses have been looked at
} Search;

const char* memory_name_key(const File* file, size_t token, Slice name) {
  const Scope* function = enclosing_function(file, token);
  if (!function) return copy_slice(name);
  return format("%.*s(%.*s)", SLICE_ARGS(token_text(file, function_name(file, function))),
                SLICE_ARGS(name));
}

static unsigned filed_under(const Facts* facts, Slice key) {
  const unsigned* kinds = map_get(&facts->named_memory, key);
  return kinds ? *kinds : MEMORY_UNKNOWN;
}

static unsigned named_in(const Facts* facts, const File* file, TokenRange range) {
  unsigned kinds = MEMORY_UNKNOWN;
  for (size_t i = range.first; i < range.end; i++) {
    if (!is_word(file, i)) continue;
    Slice name = token_text(file, i);
    unsigned local = is_member_access(file, i)
                         ? MEMORY_UNKNOWN
                         : filed_under(facts, slice_of(memory_name_key(file, i, name)));
    kinds |= local ? local : filed_under(facts, name);
  }
  return kinds;
}

static unsigned named_in_function(const Facts* facts, const File* file, size_t token) {
  const Scope* function = enclosing_function(file, token);
  if (!function) return MEMORY_UNTRACED;
  unsigned own = filed_under(facts, slice_of(memory_name_key(file, token, slice_of(""))));
  size_t end = token;
  while (end < function->close && !token_is(file, end, ";")) end++;
  unsigned kinds = named_in(facts, file, (TokenRange){token, end});
  // The address was worked out earlier, in code that may be unseen too.
  if (!kinds) kinds = named_in(facts, file, (TokenRange){function->head, token});
  return kinds | (own ? own : MEMORY_UNTRACED);
}

static unsigned named_near(Search* search, const File* file, size_t token) {
  const Directive* line = directive_of(file, token);
  if (!line) return named_in_function(search->facts, file, token);
  const char* macro = copy_slice(token_text(file, line->first + 2));
  if (!slice_is(line->name, "define") || !set_add(&search->macros, slice_of(macro)))
    return MEMORY_UNKNOWN;
  unsigned kinds = MEMORY_UNKNOWN;
  EACH(user, search->tree->files) {
    if (!has_word(*user, macro)) continue;
    EACH_WORD(use, *user, .among = macro) kinds |= named_near(search, *user, use);
  }
  return kinds ? kinds | named_in(search->facts, file, (TokenRange){token, line->end}) : kinds;
}

unsigned memory_named_near(const Facts* facts, const Tree* tree, const File* file, size_t token) {
  return named_near(&(Search){.facts = facts, .tree = tree}, file, token);
}
