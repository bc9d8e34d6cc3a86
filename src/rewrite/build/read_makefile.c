// Splits a makefile into logical lines and words. A reference to a variable stays within its word;
// a call of a function is taken apart, because flags are often built by one.
#include <ctype.h>

#include "rewrite/build/words.h"

static Slice take_logical_line(Slice* rest) {
  size_t size = 0;
  while (size < rest->size && rest->data[size] != '\n') {
    if (slice_starts_with(slice_from(*rest, size), "\\\r\n")) size++;
    bool escapes = rest->data[size] == '\\' || (size && rest->data[size - 1] == '\\');
    size += escapes && slice_starts_with(slice_from(*rest, size + 1), "\n") ? 2 : 1;
  }
  Slice line = {rest->data, size};
  *rest = slice_from(*rest, size + (size < rest->size));
  return line;
}

// Removes `NAME =` or the like from the line's start, and returns the name.
static const char* take_assigned_name(Slice* line) {
  Slice rest = *line;
  Slice head = take_until(&rest, '=');
  if (head.size == line->size) return "";
  while (head.size && strchr(":+?! \t", head.data[head.size - 1])) head.size--;
  head = trim(head);
  Slice name = head;
  if (slice_starts_with(name, "export ") || slice_starts_with(name, "override "))
    take_until(&name, ' ');
  for (size_t i = 0; i < name.size; i++) {
    if (!is_word_character(name.data[i])) return "";
  }
  while (*line->data != '=') *line = slice_from(*line, 1);
  *line = slice_from(*line, 1);
  return copy_slice(name);
}

// The size of `$(name ` if the text starts with the call of a function, or 0.
static size_t call_opening(Slice text) {
  if (!slice_starts_with(text, "$(")) return 0;
  size_t size = 2;
  while (size < text.size && (islower((unsigned char)text.data[size]) || text.data[size] == '-'))
    size++;
  return size < text.size && text.data[size] == ' ' ? size + 1 : 0;
}

static bool is_space_at(Slice text) {
  return isspace((unsigned char)*text.data) || slice_starts_with(text, "\\\n") ||
         slice_starts_with(text, "\\\r");
}

static size_t word_size(Slice text, bool in_call) {
  bool has_commas = slice_starts_with(text, "arch=") || slice_starts_with(text, "-gencode");
  size_t depth = 0;
  char quote = 0;
  for (size_t size = 0; size < text.size; size++) {
    char next = text.data[size];
    if (quote) {
      if (next == quote) quote = 0;
    } else if (next == '"' || next == '\'') {
      quote = next;
    } else if (next == '(' || next == '{') {
      depth++;
    } else if (depth) {
      depth -= next == ')' || next == '}';
    } else if (is_space_at(slice_from(text, size)) || next == ')' || next == ';' || next == '#' ||
               (next == ',' && in_call && !has_commas)) {
      return size;
    }
  }
  return text.size;
}

static Statement read_line(Slice rest) {
  Statement line = {.text = rest};
  line.name = take_assigned_name(&rest);
  size_t calls = 0;
  while (rest.size && *rest.data != '#') {
    size_t size = call_opening(rest);
    if (*rest.data == '(' && slice_in(word_at(&line, 0), "ifeq ifneq")) size = 1;
    if (size) {
      calls++;
    } else if (*rest.data != '@' && (size = word_size(rest, calls))) {
      PUSH(line.words, (Word){.text = {rest.data, size}, .nested = calls != 0});
    } else {
      calls -= calls && *rest.data == ')';
      size = 1;
    }
    rest = slice_from(rest, size);
  }
  line.text.size -= rest.size;
  return line;
}

Statements read_makefile(const File* file) {
  Statements lines = {0};
  for (Slice rest = slice_from(file->text, text_start(file)); rest.size;) {
    Statement line = read_line(take_logical_line(&rest));
    if (line.words.count) PUSH(lines, line);
  }
  return lines;
}
