#include "base/escape.h"

size_t utf8_character(Slice text, unsigned* code_point) {
  const unsigned char* bytes = (const unsigned char*)text.data;
  *code_point = bytes[0];
  if (bytes[0] < 0x80) return bytes[0] ? 1 : 0;
  if (bytes[0] < 0xc2 || bytes[0] > 0xf4) return 0;
  size_t length = 2 + (size_t)(bytes[0] >= 0xe0) + (size_t)(bytes[0] >= 0xf0);
  if (length > text.size) return 0;
  unsigned point = bytes[0] & (0x7fU >> length);
  for (size_t i = 1; i < length; i++) {
    if ((bytes[i] & 0xc0) != 0x80) return 0;
    point = point << 6 | (bytes[i] & 0x3fU);
  }
  *code_point = point;
  static const unsigned smallest[] = {0, 0, 0x80, 0x800, 0x10000};
  bool surrogate = point >= 0xd800 && point <= 0xdfff;
  return point < smallest[length] || point > 0x10ffff || surrogate ? 0 : length;
}

// Moves the first character of `text`, as valid UTF-8.
static void move_character(Buffer* result, Slice* text) {
  unsigned point = 0;
  size_t length = utf8_character(*text, &point);
  unsigned char byte = (unsigned char)text->data[0];
  if (length) {
    append_slice(result, (Slice){text->data, length});
  } else if (byte) {
    append_format(result, "%c%c", 0xc0 | byte >> 6, 0x80 | (byte & 0x3f));
  } else {
    append(result, "\xef\xbf\xbd");
  }
  *text = slice_from(*text, length ? length : 1);
}

const char* to_utf8(Slice text) {
  Buffer result = {0};
  while (text.size) move_character(&result, &text);
  return buffer_text(&result);
}

static bool is_plain_in_script(unsigned char byte) {
  return byte >= ' ' && byte < 0x7f && byte != '"' && byte != '\\' && byte != '<';
}

void append_script_string(Buffer* json, Slice text) {
  append_char(json, '"');
  while (text.size) {
    size_t plain = 0;
    while (plain < text.size && is_plain_in_script((unsigned char)text.data[plain])) plain++;
    append_slice(json, (Slice){text.data, plain});
    text = slice_from(text, plain);
    if (!text.size) break;
    unsigned char byte = (unsigned char)text.data[0];
    if (!byte || byte >= 0x80) {
      move_character(json, &text);
      continue;
    }
    const char* digits = "0123456789abcdef";
    append(json, (char[]){'\\', 'u', '0', '0', digits[byte >> 4], digits[byte & 0xf], '\0'});
    text = slice_from(text, 1);
  }
  append_char(json, '"');
}

const char* printable(const char* text) {
  Buffer result = {0};
  for (const unsigned char* at = (const unsigned char*)text; *at; at++) {
    // Some terminals also obey U+0080 to U+009F, which is what a stray byte can turn into.
    bool is_wide_control = at[0] == 0xc2 && at[1] >= 0x80 && at[1] < 0xa0;
    at += is_wide_control;
    if (*at == '\n') {
      append(&result, "\\n");
    } else if ((*at < ' ' && *at != '\t') || *at == 0x7f || is_wide_control) {
      append_format(&result, "\\x%02x", *at);
    } else {
      append_char(&result, (char)*at);
    }
  }
  return buffer_text(&result);
}

const char* shell_word(const char* text) {
  bool plain = *text != '\0';
  for (const char* at = text; *at; at++) plain &= is_word_character(*at) || strchr("+-./=,:@", *at);
  if (plain) return text;
  Buffer result = {0};
  append_char(&result, '\'');
  for (const char* at = text; *at; at++) {
    if (*at == '\'') append(&result, "'\\'");
    append_char(&result, *at);
  }
  append_char(&result, '\'');
  return result.data;
}
