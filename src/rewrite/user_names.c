#include "rewrite/user_names.h"

#include "tree/structure.h"

// A local variable or a parameter.
typedef struct {
  const File* file;
  TokenRange visible;
} Local;

typedef struct {
  VECTOR(Local) locals;
  Strings owners;  // the classes and namespaces that declare the name
  bool global;
  bool global_object;
} Declarations;

static size_t statement_start(const File* file, size_t token) {
  while (token_before(file, token) != NO_TOKEN &&
         !token_in(file, token_before(file, token), "; { }")) {
    token = token_before(file, token);
  }
  return token;
}

static bool is_in_parentheses(const File* file, size_t token) {
  long depth = 0;
  for (size_t i = statement_start(file, token); i < token; i++) {
    depth += token_is(file, i, "(") - token_is(file, i, ")");
  }
  return depth > 0;
}

static bool declares_type(const File* file, size_t token) {
  return token_in(file, token_before(file, token), "struct class enum union using") ||
         token_is(file, statement_start(file, token), "typedef");
}

static bool defines_type(const File* file, size_t token) {
  size_t before = token_before(file, token);
  size_t after = token_after(file, token);
  if (token_is(file, before, "using")) return token_is(file, after, "=");
  if (token_is(file, before, "}")) return token_is(file, after, ";");
  return token_in(file, before, "struct class enum union") && token_in(file, after, "{ :");
}

// The end of the template that the token is a parameter of, or NO_TOKEN.
static size_t end_of_template(const File* file, size_t token) {
  size_t start = statement_start(file, token);
  if (!token_is(file, start, "template")) return NO_TOKEN;
  long depth = 0;
  for (size_t i = start; i < token; i++) depth += token_is(file, i, "<") - token_is(file, i, ">");
  size_t end = token;
  while (depth > 0 && end < file->tokens.count && !token_in(file, end, "{ ;")) end++;
  if (depth <= 0) return NO_TOKEN;
  return token_is(file, end, "{") ? scope_of(file, end + 1)->close : end;
}

static void add_to_scope(Declarations* found, const File* file, size_t token) {
  if (end_of_template(file, token) != NO_TOKEN) {
    PUSH(found->locals, (Local){file, {token, end_of_template(file, token)}});
    return;
  }
  const Scope* scope = scope_of(file, token);
  bool in_head = scope->kind == SCOPE_FUNCTION && token < scope->open;
  bool is_parameter = (in_head || scope->kind < SCOPE_FUNCTION) && is_in_parentheses(file, token);
  if (in_head && !is_parameter) scope = parent_scope(file, scope);
  if (scope->kind >= SCOPE_FUNCTION || is_parameter) {
    size_t end = scope->kind >= SCOPE_FUNCTION ? scope->close : token + 1;
    PUSH(found->locals, (Local){file, {token, end}});
    return;
  }
  // Enumerators and the members of an unnamed scope are seen from the scope around it too.
  bool is_enumerator = token_in(file, token_before(file, token), "{ ,");
  for (; scope->kind != SCOPE_FILE; scope = parent_scope(file, scope)) {
    Strings names = scope_names(file, scope);
    if (names.count)
      push_unique(&found->owners, scope->kind == SCOPE_CLASS ? names.items[0] : LAST(names));
    if (names.count && !is_enumerator) return;
    if (scope->kind == SCOPE_CLASS && !is_enumerator) {
      PUSH(found->locals, (Local){file, {scope->open, scope->close}});
      return;
    }
    is_enumerator = false;
  }
  found->global = true;
  found->global_object |= !declares_type(file, token) && !defines_type(file, token);
}

void note_declaration(UserNames* names, const File* file, size_t token) {
  bool is_macro = is_macro_being_defined(file, token);
  if (!is_macro && !is_declared_at(file, token) && !defines_type(file, token)) return;
  Declarations* found =
      map_get_or_new(&names->declarations, token_text(file, token), sizeof(Declarations));
  const Directive* directive = directive_of(file, token);
  if (is_macro) {
    found->global = true;
  } else if (directive) {
    PUSH(found->locals, (Local){file, {token, directive->end}});
  } else {
    add_to_scope(found, file, token);
  }
}

static bool sees_owner(const Declarations* found, const File* file, size_t token) {
  for (const Scope* scope = scope_of(file, token); scope; scope = parent_scope(file, scope)) {
    Strings names = scope_names(file, scope);
    EACH(name, names) {
      if (strings_contain(&found->owners, *name)) return true;
    }
  }
  // A using-directive or using-declaration earlier in the file. EACH_WORD would copy the list for
  // each token.
  const FileWord* keyword = map_get(&file->word_by_text, slice_of("using"));
  if (!keyword) return false;
  EACH(use, keyword->uses) {
    size_t i = *use;
    if (i >= token) break;
    if (scope_of(file, i)->close < token) continue;
    size_t last = i + 1;
    while (last < token && !token_is(file, last + 1, ";")) last++;
    bool is_directive = token_is(file, i + 1, "namespace");
    if (!is_directive && !slices_equal(token_text(file, last), token_text(file, token))) continue;
    Slice owner = token_text(file, is_directive ? last : qualifier_of(file, last));
    if (strings_contain(&found->owners, copy_slice(owner))) return true;
  }
  return false;
}

bool is_scoped_user_name(const UserNames* names, const File* file, size_t token) {
  const Declarations* found = map_get(&names->declarations, token_text(file, token));
  if (!found) return false;
  if (token_is(file, token_before(file, token), "::")) return qualifier_of(file, token) != NO_TOKEN;
  EACH(local, found->locals) {
    if (local->file == file && token >= local->visible.first && token < local->visible.end)
      return true;
  }
  return found->owners.count && sees_owner(found, file, token);
}

bool is_global_user_name(const UserNames* names, Slice name) {
  const Declarations* found = map_get(&names->declarations, name);
  return found && found->global;
}

bool is_global_user_object(const UserNames* names, Slice name) {
  const Declarations* found = map_get(&names->declarations, name);
  return found && found->global_object;
}
