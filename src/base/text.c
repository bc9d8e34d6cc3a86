#include "base/text.h"

#include <ctype.h>
#include <stdarg.h>
#include <stdio.h>

bool slice_contains(Slice slice, const char* text) {
  return slice.size && memmem(slice.data, slice.size, text, strlen(text));
}

static bool is_first_word(Slice word, const char* words) {
  size_t same = 0;
  while (same < word.size && words[same] > ' ' && words[same] == word.data[same]) same++;
  return same == word.size && words[same] <= ' ';
}

bool slice_in(Slice word, const char* words) {
  if (!word.size) return false;
  for (const char* at = strchr(words, word.data[0]); at && *at; at = strchr(at + 1, word.data[0])) {
    bool starts_word = at == words || at[-1] == ' ';
    if (starts_word && is_first_word(word, at)) return true;
  }
  return false;
}

Slice take_until(Slice* rest, char separator) {
  if (!rest->size) return *rest;
  const char* found = memchr(rest->data, separator, rest->size);
  Slice taken = {rest->data, found ? (size_t)(found - rest->data) : rest->size};
  size_t consumed = taken.size + (found ? 1 : 0);
  *rest = (Slice){rest->data + consumed, rest->size - consumed};
  return taken;
}

Slice trim(Slice slice) {
  while (slice.size && isspace((unsigned char)slice.data[0])) {
    slice.data++;
    slice.size--;
  }
  while (slice.size && isspace((unsigned char)slice.data[slice.size - 1])) slice.size--;
  return slice;
}

char* copy_slice(Slice slice) {
  char* copy = allocate(slice.size + 1);
  if (slice.size) memcpy(copy, slice.data, slice.size);
  return copy;
}

bool starts_with(const char* text, const char* prefix) {
  return strncmp(text, prefix, strlen(prefix)) == 0;
}

bool ends_with(const char* text, const char* suffix) {
  size_t size = strlen(text);
  size_t suffix_size = strlen(suffix);
  return size >= suffix_size && equal(text + size - suffix_size, suffix);
}

bool mentions_any(const char* text, const char* const* phrases, size_t count) {
  for (size_t i = 0; i < count; i++) {
    if (strstr(text, phrases[i])) return true;
  }
  return false;
}

bool word_in(const char* word, const char* words) { return slice_in(slice_of(word), words); }

Slice without_byte_order_mark(Slice text) {
  return slice_from(text, slice_starts_with(text, "\xef\xbb\xbf") ? 3 : 0);
}

bool is_utf16(Slice text) {
  return slice_starts_with(text, "\xff\xfe") || slice_starts_with(text, "\xfe\xff");
}

static void append_arguments(Buffer* buffer, const char* pattern, va_list arguments)
    __attribute__((format(printf, 2, 0)));

static void append_arguments(Buffer* buffer, const char* pattern, va_list arguments) {
  char first_try[256];
  va_list copy;
  va_copy(copy, arguments);
  size_t size = (size_t)vsnprintf(first_try, sizeof first_try, pattern, copy);
  va_end(copy);
  if (size < sizeof first_try) {
    append_slice(buffer, (Slice){first_try, size});
    return;
  }
  buffer->data = reserve_items(buffer->data, &buffer->capacity, buffer->size + size + 1, 1);
  (void)vsnprintf(buffer->data + buffer->size, size + 1, pattern, arguments);
  buffer->size += size;
}

char* format(const char* pattern, ...) {
  Buffer buffer = {0};
  va_list arguments;
  va_start(arguments, pattern);
  append_arguments(&buffer, pattern, arguments);
  va_end(arguments);
  return buffer.data;
}

char* lower_case(const char* text) {
  char* lowered = copy_slice(slice_of(text));
  for (char* at = lowered; *at; at++) *at = (char)tolower((unsigned char)*at);
  return lowered;
}

void append_slice(Buffer* buffer, Slice slice) {
  buffer->data = reserve_items(buffer->data, &buffer->capacity, buffer->size + slice.size + 1, 1);
  if (slice.size) memcpy(buffer->data + buffer->size, slice.data, slice.size);
  buffer->size += slice.size;
  buffer->data[buffer->size] = '\0';
}

void append(Buffer* buffer, const char* text) { append_slice(buffer, slice_of(text)); }

void append_char(Buffer* buffer, char character) { append_slice(buffer, (Slice){&character, 1}); }

void append_format(Buffer* buffer, const char* pattern, ...) {
  va_list arguments;
  va_start(arguments, pattern);
  append_arguments(buffer, pattern, arguments);
  va_end(arguments);
}

const char* buffer_text(const Buffer* buffer) { return buffer->size ? buffer->data : ""; }

Slice buffer_slice(const Buffer* buffer) { return (Slice){buffer_text(buffer), buffer->size}; }

bool strings_contain(const Strings* strings, const char* text) {
  EACH(item, *strings) {
    if (equal(*item, text)) return true;
  }
  return false;
}

void push_unique(Strings* strings, const char* text) {
  if (!strings_contain(strings, text)) PUSH(*strings, text);
}

int compare_strings(const void* left, const void* right) {
  return strcmp(*(const char* const*)left, *(const char* const*)right);
}

const char* join_strings(const Strings* strings, const char* separator) {
  Buffer joined = {0};
  EACH(item, *strings) {
    if (item != strings->items) append(&joined, separator);
    append(&joined, *item);
  }
  return buffer_text(&joined);
}
