// Runs another program from a list of words, with no shell between.
#pragma once
#include "base/error.h"

typedef enum {
  OUTPUT_APART,     // kept in `output` and `errors`
  OUTPUT_MERGED,    // both kept in `output`
  OUTPUT_SHOWN,     // on our own two streams
  OUTPUT_TO_ERRORS  // both on our standard error
} OutputRoute;

typedef struct {
  Strings words;        // the first is looked for on the PATH
  const char* folder;   // NULL for ours
  Strings environment;  // NAME=value sets a variable, and NAME removes one
  OutputRoute route;
} Command;

typedef struct {
  int status;  // as a shell gives it: 128 plus the number of a signal
  int signal;  // that ended it, or 0
  Slice output;
  Slice errors;
} Outcome;

#define ADD_WORDS(strings, ...) add_words(&(strings), (const char* const[]){__VA_ARGS__, NULL})
void add_words(Strings* strings, const char* const* words);

// Fails only if the program could not be started. It gets no input.
bool run_command(const Command* command, Outcome* outcome, Error* error);
// Reads all that a child wrote to a file from memfd_create, and closes it.
Slice take_memory_file(int descriptor);
