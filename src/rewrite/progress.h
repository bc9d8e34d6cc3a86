// What the two files that apply remedies share.
#pragma once
#include "rewrite/rewriter.h"

static inline TokenRange tokens_of(const File* file, Span span) {
  return (TokenRange){token_from(file, span.start), token_from(file, span.end)};
}

// Returns false if the two sides are not one call with different operands.
bool write_merged_call(const Rewriter* rewriter, Change* change, const File* file,
                       const Remedy* remedy);
