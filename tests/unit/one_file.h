// A tree of one file, held in memory.
#pragma once
#include "model/options.h"
#include "model/translation.h"

// The outputs of the stages, for tests to look at.
typedef struct {
  Options options;
  Tree tree;
  Facts facts;
  Translation translation;
  Findings findings;
} Trial;

// A trial on one file of the given text, tokenized but not analysed.
Trial* trial_on(const char* name, const char* text);
// Takes the trial through every stage that needs no parse, and returns the file's new text.
const char* translate_tokens(Trial* trial);
// Frees every trial so far, with all other memory.
void release_trials(void);
