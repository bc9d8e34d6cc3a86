// What the files that apply remedies share.
#pragma once
#include "rewrite/rewriter.h"
#include "rewrite/statements.h"

#define PROGRESS_HEADER "cu2hip/progress.hpp"

// merged_calls.c. Returns false if the two sides are not one call with different operands.
bool write_merged_call(const Rewriter* rewriter, Change* change, const File* file,
                       const Remedy* remedy);

// sections.c
// Whether a hoisted variable would hide another that the span uses first.
bool would_hide_a_name(const File* file, const Remedy* remedy);
void write_with_lock(Change* change, const File* file, const Remedy* remedy);
void write_attempt(const Rewriter* rewriter, Change* change, const File* file,
                   const Remedy* remedy);
void write_turns(Change* change, const File* file, const Remedy* remedy);
