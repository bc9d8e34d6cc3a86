#include "tree/units.h"

Files compiled_units(const Tree* tree) {
  Files units = {0};
  EACH(file, tree->files) {
    if (is_unit(*file) && !(*file)->excluded && !(*file)->includers.count) PUSH(units, *file);
  }
  return units;
}

const File* own_build_file(const Tree* tree) {
  static const char* const names[] = {"CMakeLists.txt", "GNUmakefile", "Makefile", "makefile"};
  for (size_t i = 0; i < COUNT(names); i++) {
    if (find_file(tree, names[i])) return find_file(tree, names[i]);
  }
  return NULL;
}
