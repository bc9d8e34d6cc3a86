// In HIP 5, threadIdx.x and its kin are objects that convert to unsigned. Where nothing asks for
// that conversion, as in printf's arguments or after `auto`, the cast is written out.
#include "rewrite/steps.h"
#include "tree/words.h"

// The name before the `(` that encloses the token, or NO_TOKEN.
static size_t enclosing_call(const File* file, size_t token) {
  long depth = 0;
  for (size_t i = token_before(file, token); i != NO_TOKEN && !token_in(file, i, "; { }");
       i = token_before(file, i)) {
    depth += token_is(file, i, ")") - token_is(file, i, "(");
    if (depth < 0) return token_before(file, i);
  }
  return NO_TOKEN;
}

static bool type_is_deduced(const File* file, size_t first, size_t end) {
  if (token_is(file, first - 1, "=")) {
    return token_in(file, end, "; ,") &&
           (token_is(file, first - 3, "auto") || token_is(file, first - 4, "auto"));
  }
  if (!token_in(file, first - 1, "( ,") || !token_in(file, end, ", )")) return false;
  size_t callee = enclosing_call(file, first);
  Slice name = token_text(file, callee);
  bool is_std_template = token_is(file, qualifier_of(file, callee), "std") &&
                         slice_in(name, "min max make_pair make_tuple");
  return is_std_template || slice_contains(name, "printf") || slice_contains(name, "shfl") ||
         slice_contains(name, "match_a") || slice_in(name, "reduce inclusive_scan exclusive_scan");
}

void rewrite_builtin_variables(Rewriter* rewriter) {
  const char* reason = "in HIP 5 this is an object, and not an unsigned";
  EACH(each, rewriter->tree->files) {
    const File* file = *each;
    EACH_WORD(i, file, .among = "threadIdx blockIdx blockDim gridDim") {
      if (!token_is(file, i + 1, ".") || !is_code(file, i) || !type_is_deduced(file, i, i + 3))
        continue;
      // It may have gone with the default argument that held it.
      if (is_replaced(rewriter->editor, file, token_offset(file, i))) continue;
      Change* change = begin_change(rewriter->editor, reason);
      wrap_tokens(change, file, (TokenRange){i, i + 3}, "unsigned(", ")");
      commit_change(change);
    }
  }
}
