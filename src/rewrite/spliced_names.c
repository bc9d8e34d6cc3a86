// Reports a CUDA name that a backslash and a line break cut in two, which no rewrite sees.
#include "analysis/vocabulary.h"
#include "rewrite/steps.h"
#include "tree/words.h"

static bool is_spliced(Slice word) {
  return slice_contains(word, "\n") || slice_contains(word, "\r");
}

static Slice joined(Slice word) {
  Buffer name = {0};
  for (size_t i = 0; i < word.size; i++) {
    if (is_word_character(word.data[i])) append_char(&name, word.data[i]);
  }
  return buffer_slice(&name);
}

void report_spliced_names(Rewriter* rewriter) {
  EACH(file, rewriter->tree->files) {
    EACH_WORD(token, *file, .passing = is_spliced) {
      Slice name = joined(token_text(*file, token));
      if (!map_has(&rewriter->mappings->names, name) && !slice_is(name, "cuda") &&
          !is_legacy_atomic_name(name))
        continue;
      report_untranslated(rewriter, *file, token, format("'%s', split over lines,", name.data),
                          "write it on one line, and it is translated");
    }
  }
}
