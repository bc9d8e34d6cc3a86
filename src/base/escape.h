// Users' text made safe for the places where we repeat it.
#pragma once
#include "base/text.h"

// The length of the well-formed UTF-8 sequence that starts `text`, or 0.
size_t utf8_character(Slice text, unsigned* code_point);
// `text` as valid UTF-8. A byte that is not part of a sequence is read as Latin-1.
const char* to_utf8(Slice text);
// The same as a JSON string without a `<`, which could end the script element that holds it.
void append_script_string(Buffer* json, Slice text);
// `text` on one line, with control characters spelled out so that a terminal does not obey them.
const char* printable(const char* text);
// `text` as one word of a POSIX shell.
const char* shell_word(const char* text);
