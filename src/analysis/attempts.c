#include "analysis/attempts.h"

#include "tree/structure.h"
#include "tree/words.h"

static bool has_token(const File* file, TokenRange range, const char* words) {
  for (size_t i = range.first; i < range.end; i++) {
    if (token_in(file, i, words)) return true;
  }
  return false;
}

static bool is_plain_definition(const File* file, size_t name) {
  if (!token_is(file, name - 1, "void") || !token_is(file, name + 1, "(")) return false;
  size_t open = closing_bracket(file, name + 1) + 1;
  while (token_in(file, open, "const volatile noexcept")) open++;
  if (!token_is(file, open, "{") || directive_of(file, name)) return false;
  TokenRange head = {scope_of(file, open + 1)->head, open};
  return !has_token(file, head, "virtual = ... #");
}

// Whether the word may be a prototype of the function, or its address.
static bool needs_signature(const File* file, size_t word, bool is_method) {
  if (token_is(file, word + 1, "("))
    return token_is(file, word - 1, "void") && !is_plain_definition(file, word);
  if (is_member_access(file, word) || !token_in(file, word + 1, ", ) ; > }")) return false;
  return token_is(file, word - 1, "::") || (!is_method && token_in(file, word - 1, "& ( , = < {"));
}

// Each try evaluates it again, so it calls one function and changes nothing else.
static bool is_plain_call(const File* file, TokenRange call, Slice name) {
  size_t calls = 0;
  for (size_t i = call.first; i < call.end; i++) {
    if (token_in(file, i, "++ -- = += -= *= /= %= ^= |= &= <<= >>= ? { && ||") ||
        directive_of(file, i))
      return false;
    if (!token_is(file, i + 1, "(") || !(is_word(file, i) || token_is(file, i, ">"))) continue;
    if (!slices_equal(token_text(file, i), name) || closing_bracket(file, i + 1) != call.end - 2)
      return false;
    calls++;
  }
  return calls == 1;
}

static bool is_in_template(const File* file, size_t token) {
  for (const Scope* scope = scope_of(file, token); parent_scope(file, scope);
       scope = parent_scope(file, scope)) {
    if (has_token(file, (TokenRange){scope->head, scope->open}, "template auto")) return true;
  }
  return false;
}

static bool can_attempt(const Tree* tree, const Remedy* remedy) {
  const File* home = tree->files.items[remedy->attempt.function.file];
  const File* caller = tree->files.items[remedy->file];
  size_t name = token_starting_at(home, remedy->attempt.function.offset);
  TokenRange call = {token_from(caller, remedy->attempt.call.start),
                     token_from(caller, remedy->attempt.call.end)};
  if (!is_plain_definition(home, name) || !is_plain_call(caller, call, token_text(home, name)))
    return false;
  bool is_method = scope_of(home, name)->kind == SCOPE_CLASS;
  const char* word = copy_slice(token_text(home, name));
  size_t definitions = 0;
  EACH(file, tree->files) {
    EACH_WORD(token, *file, .among = word) {
      if (needs_signature(*file, token, is_method)) return false;
      definitions += is_plain_definition(*file, token);
    }
  }
  // Another instantiation may call another function, and a header's users bring their own types.
  return !is_in_template(caller, call.first) ||
         (definitions == 1 && (caller->kind != FILE_HEADER || !is_method ||
                               slices_equal(token_text(caller, call.first), slice_of(word))));
}

void settle_attempt(const Tree* tree, Remedy* remedy) {
  if (remedy->kind != REMEDY_ATTEMPT || can_attempt(tree, remedy)) return;
  remedy->kind = REMEDY_TURNS;
  remedy->turns = (Remedy){.turns = {.lanes = 1}}.turns;
}
