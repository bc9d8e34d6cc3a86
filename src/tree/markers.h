// Comments through which the user speaks to the tool about one line.
#pragma once
#include "model/tree.h"

typedef VECTOR(Slice) Comments;

// Those with the marker, on the line or alone on the line above.
Comments comments_about(const File* file, size_t line, const char* marker);
