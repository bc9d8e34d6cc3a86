// Edits around whole statements, which keep the layout that the user gave them.
#pragma once
#include "model/remedies.h"
#include "rewrite/edits.h"
#include "tree/tokens.h"

static inline TokenRange tokens_of(const File* file, Span span) {
  return (TokenRange){token_from(file, span.start), token_from(file, span.end)};
}

// What parts new text from the statement at `offset`: a line of its own, if that has one.
const char* gap_before(const File* file, size_t offset);
bool is_block(const File* file, Span span);
void wrap_span(Change* change, const File* file, Span span, const char* opening,
               const char* closing);
// Adds the braces unless the span is a block.
void wrap_in_braces(Change* change, const File* file, Span span, const char* before,
                    const char* after);
void begin_block_with(Change* change, const File* file, Span block, const char* statement);
