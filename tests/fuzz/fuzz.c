// libFuzzer's entry point. FUZZ_PARSER turns away the inputs of every other parser.
#include <stdint.h>
#include <stdlib.h>

#include "../unit/one_file.h"
#include "../unit/parsers.h"

enum { INPUTS_BETWEEN_RELEASES = 200 };

int LLVMFuzzerTestOneInput(const uint8_t* data, size_t size);

int LLVMFuzzerTestOneInput(const uint8_t* data, size_t size) {
  Slice input = {(const char*)data, size};
  const char* name = chosen_parser(input);
  const char* wanted = getenv("FUZZ_PARSER");
  if (!name || (wanted && *wanted && !equal(name, wanted))) return -1;
  feed_parser(input);
  static unsigned fed;
  if (++fed % INPUTS_BETWEEN_RELEASES == 0) release_trials();
  return 0;
}
