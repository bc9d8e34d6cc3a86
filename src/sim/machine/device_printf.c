#include "sim/machine/device_printf.h"

#include <stdio.h>
#include <stdlib.h>
#include <string.h>

#include "sim/common/support.h"
#include "sim/isa/numbers.h"

typedef struct {
  const uint64_t* next;
  const uint64_t* end;
} Words;

static uint64_t take_word(Words* words) { return words->next < words->end ? *words->next++ : 0; }

static const char* take_string(Words* words) {
  const char* text = (const char*)words->next;
  size_t room = (size_t)(words->end - words->next) * sizeof(uint64_t);
  size_t length = strnlen(text, room);
  if (length == room) {
    words->next = words->end;
    return "";
  }
  words->next += length / sizeof(uint64_t) + 1;
  return text;
}

// The conversion is the kernel's, so it cannot be a literal.
#pragma GCC diagnostic ignored "-Wformat-nonliteral"
#define PRINT(value)                                        \
  (stars == 0   ? fprintf(out, conversion, value)           \
   : stars == 1 ? fprintf(out, conversion, sizes[0], value) \
                : fprintf(out, conversion, sizes[0], sizes[1], value))

static int print_conversion(FILE* out, char* conversion, Words* words) {
  int sizes[2] = {0};
  size_t stars = 0;
  for (const char* star = conversion; stars < 2 && (star = strchr(star, '*')); star++) {
    sizes[stars++] = (int)take_word(words);
  }
  char* letter = conversion + strlen(conversion) - 1;
  // A string is always narrow here, and a long double is a double.
  if (*letter == 's' || letter[-1] == 'L') {
    char* size = conversion + strcspn(conversion, "lLs");
    size[0] = *letter;
    size[1] = 0;
    letter = size;
  }
  if (*letter == 's') {
    const char* text = take_string(words);
    return PRINT(text);
  }
  uint64_t word = take_word(words);
  if (*letter == 'n') return 0;
  return strchr("fFeEgGaA", *letter) ? PRINT(double_of_bits(word)) : PRINT(word);
}

int print_for_device(const uint64_t* words, size_t count) {
  Words left = {words, words + count};
  FILE* out = take_word(&left) & 1 ? stderr : stdout;
  int printed = 0;
  for (const char* format = take_string(&left); *format;) {
    size_t length = *format == '%' ? 1 + strspn(format + 1, "-+ #0123456789.*hlLjzt") : 0;
    if (length && format[length] && strchr("diouxXcspnfFeEgGaA", format[length])) {
      char* conversion = formatted("%.*s", (int)length + 1, format);
      printed += print_conversion(out, conversion, &left);
      free(conversion);
      format += length + 1;
    } else {
      printed += fputc(*format, out) != EOF;
      format += strncmp(format, "%%", 2) ? 1 : 2;
    }
  }
  return printed;
}
