// Closes up `kernel << <grid, block >> > (...)`, which Visual Studio writes and only nvcc reads.
#include "tree/launches.h"
#include "rewrite/rewrite.h"
#include "tree/edits.h"

// Gathers the run's last three chevrons into its last token. Comments and line breaks stay.
static void close_up(File* file, TokenRange run, char chevron) {
  const char* reason = "clang reads a launch only without spaces";
  size_t last = run.end - 1;
  size_t missing = LAUNCH_CHEVRONS - token_at(file, last).size;
  size_t adjacent = last;
  while (adjacent > run.first && token_end(file, adjacent - 1) == token_offset(file, adjacent))
    adjacent--;
  if (range_text(file, (TokenRange){adjacent, run.end}).size >= LAUNCH_CHEVRONS) return;
  replace_token(file, last, format("%c%c%c", chevron, chevron, chevron), reason);
  for (size_t i = last; missing && i-- > run.first;) {
    size_t taken = token_at(file, i).size < missing ? token_at(file, i).size : missing;
    size_t gap = token_offset(file, i + 1) - token_end(file, i);
    bool blank = strspn(file->text.data + token_end(file, i), " \t") >= gap;
    add_edit(file, token_end(file, i) - taken, taken + (blank ? gap : 0), "", reason);
    missing -= taken;
  }
}

void rewrite_launches(Run* run) {
  EACH(file, run->tree.files) {
    EACH(launch, (*file)->launches) {
      close_up(*file, launch->opening, '<');
      close_up(*file, launch->closing, '>');
    }
  }
}
