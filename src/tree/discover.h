// Finds the files under the user's path and reads those that may change.
#pragma once
#include "base/error.h"
#include "model/tree.h"

typedef struct {
  const char* path;
  const char* output;  // absolute; left out if it lies inside. May be NULL.
  Strings excluded;    // globs
  bool keep_links;     // even those that leave the tree
  bool spare_ignored;  // exclude what git ignores, since it could not restore that
} Discovery;

bool discover_tree(Tree* tree, const Discovery* discovery, Error* error);
// Reads a file as text of the given kind. One that turns out not to be text stays FILE_OTHER.
bool load_text(Tree* tree, File* file, FileKind kind, Error* error);
FileKind kind_from_name(const char* path);
