// Makes the compiler, and so the simulator, name the lines of the source that the user edits.
#pragma once
#include "model/translation.h"

// The file's translation with `#line` directives. `is_in_place` if that translation replaced it.
Slice text_with_line_marks(const Tree* tree, const File* file, const Edits* edits,
                           bool is_in_place);
