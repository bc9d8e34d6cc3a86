#include "tree/launches.h"

static size_t chevrons_in(const File* file, size_t token, char chevron) {
  Slice text = token_text(file, token);
  for (size_t i = 0; i < text.size; i++) {
    if (text.data[i] != chevron) return 0;
  }
  return text.size;
}

// The tokens from `first` on that hold nothing but `chevron`, and how many they hold.
static TokenRange chevron_run(const File* file, size_t first, char chevron, size_t* count) {
  TokenRange run = {first, first};
  for (*count = 0; chevrons_in(file, run.end, chevron); run.end++) {
    *count += chevrons_in(file, run.end, chevron);
  }
  return run;
}

static bool find_closing_run(const File* file, size_t first, TokenRange* run) {
  for (size_t i = first; i < file->tokens.count && !token_in(file, i, "; ) }");
       i = token_after(file, i)) {
    size_t count = 0;
    chevron_run(file, i, '<', &count);
    if (count >= LAUNCH_CHEVRONS) return false;  // the next launch
    *run = chevron_run(file, i, '>', &count);
    size_t after = count ? token_after(file, run->end - 1) : NO_TOKEN;
    if (count >= LAUNCH_CHEVRONS &&
        (after == NO_TOKEN || token_is(file, after, "(") || is_word(file, after))) {
      return true;
    }
    if (token_in(file, i, "( [ {")) i = closing_bracket(file, i);
  }
  return false;
}

void find_launches(File* file) {
  for (size_t i = 0; i < file->tokens.count; i++) {
    size_t count = 0;
    Launch launch = {.opening = chevron_run(file, i, '<', &count)};
    if (!count) continue;
    if (count == LAUNCH_CHEVRONS && is_code(file, i) &&
        !token_is(file, token_before(file, i), "operator") &&
        find_closing_run(file, launch.opening.end, &launch.closing)) {
      PUSH(file->launches, launch);
    }
    i = launch.opening.end - 1;
  }
}

bool is_launch_argument(const File* file, size_t token) {
  EACH(launch, file->launches) {
    size_t open = launch->closing.end;
    if (token < open) break;
    size_t close = closing_bracket(file, open);
    if (close != NO_TOKEN && token < close) return true;
  }
  return false;
}

const Launch* launch_after(const File* file, size_t name) {
  EACH(launch, file->launches) {
    if (launch->opening.first <= name) continue;
    bool has_arguments = token_is(file, name + 1, "<");
    for (size_t i = name + 1; i < launch->opening.first; i++) {
      if (!has_arguments || token_in(file, i, "; { }")) return NULL;
    }
    return launch;
  }
  return NULL;
}

TokenRange launched_block_size(const File* file, size_t name) {
  const Launch* launch = launch_after(file, name);
  if (!launch) return (TokenRange){0};
  TokenRange size = {0, launch->closing.first};
  for (size_t i = launch->opening.end; i < size.end; i++) {
    // Template arguments could hide a comma, or end among the chevrons.
    if (token_is(file, i, "<")) return (TokenRange){0};
    if (bracket_step(file, i) > 0) i = closing_bracket(file, i);
    if (token_is(file, i, ",")) *(size.first ? &size.end : &size.first) = i + !size.first;
  }
  return size.first ? size : (TokenRange){0};
}
