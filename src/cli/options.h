// The command line.
#pragma once
#include "base/error.h"
#include "model/options.h"

Options default_options(void);
// `value` is NULL for an option that takes none.
bool set_option(Options* options, const char* name, const char* value, Error* error);
// Adds the command line to what `options` has.
bool parse_options(Options* options, int count, char** arguments, Error* error);
const char* usage_text(void);
