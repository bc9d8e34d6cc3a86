// Decides by tokens alone that a std atomic in a branch that no parse took stays on the host.
#pragma once
#include "tree/tokens.h"

// Whether device code can get a type that it does not name: through a template, a lambda, decltype
// or a library.
bool device_code_deduces_types(const Tree* tree);
// Whether the token is in a host function, or among the parameters of a declaration of one. No
// other code can name a type that is spelled there.
bool is_local_to_host_function(const File* file, size_t token);
