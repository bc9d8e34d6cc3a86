#include "target/gpus.h"

#define NAME_CHARACTERS "abcdefghijklmnopqrstuvwxyz0123456789"

bool is_gpu_name(const char* text) {
  return starts_with(text, "gfx") && !text[strspn(text, NAME_CHARACTERS)];
}

bool is_offload_target(const char* text) {
  return starts_with(text, "gfx") && !text[strspn(text, NAME_CHARACTERS ":+-")];
}
