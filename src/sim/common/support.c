#include "sim/common/support.h"

#include <stdarg.h>
#include <stdio.h>
#include <stdlib.h>
#include <string.h>
#include <unistd.h>

static void (*before_stop)(Status status, const char* message);

void call_before_stop(void (*function)(Status status, const char* message)) {
  before_stop = function;
}

void stop(Status status, const char* message, ...) {
  va_list arguments;
  va_start(arguments, message);
  char* text = NULL;
  if (vasprintf(&text, message, arguments) >= 0) message = text;
  va_end(arguments);
  fflush(stdout);
  fprintf(stderr, "cu2hip-sim: %s\n", message);
  __typeof__(before_stop) last_act = before_stop;
  before_stop = NULL;
  if (last_act) last_act(status, message);
  fflush(stderr);
  _exit((int)status);
}

// There only in a program that was built with LeakSanitizer. Much here lasts as long as the
// process.
__attribute__((weak, visibility("default"))) void __lsan_ignore_object(const void* memory);

static void* checked(void* memory) {
  if (!memory) stop(STATUS_UNSUPPORTED, "this machine has too little memory for the simulation");
  if (__lsan_ignore_object) __lsan_ignore_object(memory);
  return memory;
}

void* zeroed(size_t size) { return checked(calloc(1, larger(size, 1))); }

void* resized(void* memory, size_t size) { return checked(realloc(memory, larger(size, 1))); }

char* formatted(const char* text, ...) {
  va_list arguments;
  va_start(arguments, text);
  char* result = NULL;
  int length = vasprintf(&result, text, arguments);
  va_end(arguments);
  return checked(length < 0 ? NULL : result);
}

bool is_one_of(const char* word, const char* words) {
  size_t length = strlen(word);
  for (const char* at = words; length && (at = strstr(at, word)); at++) {
    if ((at == words || at[-1] == ' ') && (!at[length] || at[length] == ' ')) return true;
  }
  return false;
}

bool skip_prefix(const char** text, const char* prefix) {
  size_t length = strlen(prefix);
  if (strncmp(*text, prefix, length) != 0) return false;
  *text += length;
  return true;
}

bool cut_suffix(char* text, const char* suffix) {
  size_t length = strlen(text);
  size_t suffix_length = strlen(suffix);
  if (length < suffix_length || strcmp(text + length - suffix_length, suffix) != 0) return false;
  text[length - suffix_length] = 0;
  return true;
}

// Copies from a pool, because every wave needs kilobytes of it.
void fill_with_garbage(void* memory, size_t size, uint64_t* random) {
  enum { WORDS = 2048, PIECE = WORDS / 2 * sizeof(uint64_t) };
  static uint64_t pool[WORDS];
  if (!pool[0]) {
    for (size_t i = 0; i < WORDS; i++) pool[i] = scrambled(i + 1);
  }
  for (size_t done = 0; done < size; done += PIECE) {
    memcpy((char*)memory + done, &pool[random_below(random, WORDS / 2)],
           smaller(PIECE, size - done));
  }
}
