// The places where a pointer goes a way that the memory graph does not follow. Only host memory
// that escapes can turn up at an atomic whose memory is of unknown origin.
#pragma once
#include "analysis/parse/walk.h"

void record_escape(Unit* unit, Place place, NodeId addresses);
// Looks at one node, and not at its children.
void find_escapes(const Context* context, const Node* node);
// Takes the tokens of a skipped branch, or of a function that did not parse, by their names.
void trace_unseen_pointers(Unit* unit, const File* file, TokenRange range);
// Lets unseen code, and atomics that have no site, find a declaration's memory by its name.
void name_pointer(const Context* context, CXCursor declaration);
