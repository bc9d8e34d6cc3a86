// Finds the tokens that spell certain names or keywords. A file has far fewer distinct words than
// tokens, so a pass that starts from here never looks at most of the file.
#pragma once
#include "tree/tokens.h"

// A word is chosen if any of these takes it. Each may be NULL.
typedef struct {
  const char* among;  // space-separated
  const Map* keys_of;
  bool (*passing)(Slice word);
} WordChoice;

// The chosen tokens in the file's order, and then NO_TOKEN.
size_t* find_words(const File* file, WordChoice choice);

static inline bool has_word(const File* file, const char* word) {
  return map_has(&file->word_by_text, slice_of(word));
}

// As in `EACH_WORD(token, file, .among = "asm __asm__")`, where `token` is an index.
#define EACH_WORD(token, file, ...)                                                           \
  for (size_t *token##_at = find_words(file, (WordChoice){__VA_ARGS__}), token = *token##_at; \
       (token) != NO_TOKEN; (token) = *++token##_at)
