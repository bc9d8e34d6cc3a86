// Reads CMake files and makefiles as far as their translation needs: statements made of words.
// Nothing is evaluated, so branches that this machine would not take are translated too.
#pragma once
#include "rewrite/rewriter.h"

typedef struct {
  Slice text;   // in the file's text
  bool quoted;  // CMake: part of a quoted argument
  bool nested;  // inside a generator expression or a call of one of make's functions
} Word;

// A CMake command, or a logical line of a makefile.
typedef struct {
  Slice text;
  const char* name;  // of the command, in lower case; of the variable that a make line sets, or ""
  VECTOR(Word) words;
} Statement;

typedef VECTOR(Statement) Statements;

Statements read_cmake(const File* file);
Statements read_makefile(const File* file);

static inline size_t offset_of(const File* file, Slice part) {
  return (size_t)(part.data - file->text.data);
}
// Empty past the last word.
static inline Slice word_at(const Statement* statement, size_t index) {
  return index < statement->words.count ? statement->words.items[index].text : slice_of("");
}

// Whether the statement has "cuda" or "nvcc" in any letter case.
bool mentions_cuda(const Statement* statement);
Change* begin_build_change(Rewriter* rewriter);
void replace_part(Change* change, const File* file, Slice part, const char* text);
// With the space before it.
void drop_part(Change* change, const File* file, Slice part);
// Whether the part is gone, with the nvcc flag that it was a value of.
bool was_dropped(const Rewriter* rewriter, const File* file, Slice part);
// A change of one part, unless that was dropped.
void change_part(Rewriter* rewriter, const File* file, Slice part, const char* text);
void report_part(Rewriter* rewriter, const File* file, Slice part, const char* problem);
// The way from the file's folder to the runtime's include folder.
const char* way_to_runtime(const File* file);
