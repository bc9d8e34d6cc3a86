// The memory behind the names that device code uses. It stands in for a site where an atomic has
// none: in inline PTX, or in a branch that no parse took.
#pragma once
#include "model/facts.h"

// What `name`, declared at the token, is filed under in Facts.named_memory. The empty name stands
// for the function around the token, and for the object that it is called on.
const char* memory_name_key(const File* file, size_t token, Slice name);
// The MemoryKinds that the statement around the token may work on.
unsigned memory_named_near(const Facts* facts, const Tree* tree, const File* file, size_t token);
