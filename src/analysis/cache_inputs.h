// What a parse depends on besides the tree's own files, and whether any of it has changed.
#pragma once
#include <time.h>

#include "analysis/parse/parse.h"
#include "base/json.h"

typedef struct {
  Map states;  // an input to the hash of what is there
  struct timespec opened;
} InputStates;

// Call it before any parse starts.
InputStates open_input_states(void);
// A hash of the file's contents, or "absent".
const char* file_state(const char* path);
// Maps each input to its state. NULL if a file was saved while the parse ran.
json_t* describe_inputs(InputStates* states, const ParseRequest* request, json_t* facts);
bool inputs_are_unchanged(InputStates* states, json_t* inputs);
