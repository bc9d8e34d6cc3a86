#include "sim/code/source_lines.h"

#include <dwarf.h>
#include <elfutils/libdw.h>

typedef struct {
  Dwarf_Die functions[MOST_INLINED_FRAMES];  // the outermost first
  size_t count;
} Nest;

static bool find_nest(Dwarf_Die* parent, Dwarf_Addr address, Nest* nest) {
  Dwarf_Die child;
  for (int end = dwarf_child(parent, &child); !end; end = dwarf_siblingof(&child, &child)) {
    int tag = dwarf_tag(&child);
    if (dwarf_haspc(&child, address) > 0) {
      bool is_function = tag == DW_TAG_subprogram || tag == DW_TAG_inlined_subroutine;
      if (is_function && nest->count < MOST_INLINED_FRAMES) nest->functions[nest->count++] = child;
      find_nest(&child, address, nest);
      return true;
    }
    if (tag == DW_TAG_namespace && find_nest(&child, address, nest)) return true;
  }
  return false;
}

static Dwarf_Word number_of(Dwarf_Die* entry, unsigned name) {
  Dwarf_Attribute attribute;
  Dwarf_Word number = 0;
  dwarf_formudata(dwarf_attr(entry, name, &attribute), &number);
  return number;
}

static bool find_unit(Dwarf* dwarf, Dwarf_Addr address, Dwarf_Die* unit) {
  for (Dwarf_CU* at = NULL; !dwarf_get_units(dwarf, at, &at, NULL, NULL, unit, NULL);) {
    if (dwarf_haspc(unit, address) > 0) return true;
  }
  return false;
}

// Merged and generated instructions have line 0, so the last one before them that has a line
// stands for them. Moves `address` to it.
static Dwarf_Line* find_line(Dwarf_Die* unit, Dwarf_Addr* address, int* number) {
  enum { REACH = 1024 };
  for (Dwarf_Addr at = *address; *address - at < REACH; at -= 4) {
    Dwarf_Line* line = dwarf_getsrc_die(unit, at);
    if (!line || dwarf_lineno(line, number)) return NULL;
    if (*number) {
      *address = at;
      return line;
    }
  }
  return NULL;
}

// It is used for a last message only, so the Dwarf is not kept, and not freed either.
size_t source_frames(const CodeObject* code, uint64_t address,
                     SourceFrame frames[MOST_INLINED_FRAMES]) {
  Dwarf_Addr offset = address - code->memory->begin;
  Dwarf* dwarf = dwarf_begin_elf(code->elf, DWARF_C_READ, NULL);
  Dwarf_Die unit;
  Dwarf_Files* files = NULL;
  if (!dwarf || !find_unit(dwarf, offset, &unit) || dwarf_getsrcfiles(&unit, &files, NULL))
    return 0;
  int number = 0;
  Dwarf_Line* line = find_line(&unit, &offset, &number);
  if (!line) return 0;
  Nest nest = {0};
  find_nest(&unit, offset, &nest);

  SourceFrame frame = {dwarf_linesrc(line, NULL, NULL), (unsigned)number, NULL};
  size_t count = 0;
  while (frame.file) {
    Dwarf_Die* function = count < nest.count ? &nest.functions[nest.count - 1 - count] : NULL;
    frame.function = function ? dwarf_diename(function) : NULL;
    frames[count++] = frame;
    if (count >= nest.count) break;
    frame.file = dwarf_filesrc(files, number_of(function, DW_AT_call_file), NULL, NULL);
    frame.line = (unsigned)number_of(function, DW_AT_call_line);
  }
  return count;
}
