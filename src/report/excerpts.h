// The parts of the source that report.html shows.
#pragma once
#include "base/json.h"
#include "model/translation.h"

// One line, without its middle if it is very long.
json_t* line_excerpt(const File* file, size_t line);
// The file's changes, as a JSON list. Each has its first `line`, the unchanged lines `before` and
// `after` it, and `parts`: strings for text that stays, and [old, new, reason] for each edit.
void append_changes(Buffer* json, const File* file, const Edits* edits);
