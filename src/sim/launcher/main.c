// cu2hip-sim: becomes the program, with the library that stands in for HIP preloaded.
#include <errno.h>
#include <fcntl.h>
#include <getopt.h>
#include <stdio.h>
#include <stdlib.h>
#include <string.h>
#include <unistd.h>

#include "base/version.h"
#include "sim/common/settings.h"
#include "sim/common/stats_file.h"
#include "sim/common/support.h"

#define LIBRARY_NAME "libcu2hip-sim.so"

// As the shell has them.
enum { STATUS_CANNOT_RUN = 126, STATUS_NOT_FOUND = 127 };

static void print_help(void) {
  printf(
      "Usage: cu2hip-sim [OPTIONS] PROGRAM [ARGUMENTS]\n"
      "Runs a program that hipcc built, interpreting its AMD machine code. PROGRAM may also be a\n"
      "command that starts such programs, such as ctest. Build with -g to get source lines.\n\n"
      "  --gpu NAME                %s\n"
      "  --seed N                  fixes the order of waves, and of lanes in an atomic (default: "
      "0)\n"
      "  --stats FILE              write each kernel's executed instructions to FILE, as JSON\n"
      "  --dirty-memory            start allocations as garbage, not as zero\n"
      "  --patience SECONDS        give up a wait that might yet end (default: %d; 0 is never)\n"
      "  --help                    show this text\n"
      "  --version                 show the version\n\n"
      "Without --gpu, it is the first of those that the program was built for.\n"
      "Exit status: the program's own; 120 a kernel can no longer advance; 121 a bad access, a\n"
      "trap or a dropped atomic; 122 something that is not simulated; 2 a wrong command line.\n",
      gpu_names(), DEFAULT_PATIENCE);
}

static uint64_t number_for(const char* option, const char* text) {
  char* end = NULL;
  errno = 0;
  long long number = strtoll(text, &end, 10);
  if (errno || end == text || *end || number < 0) {
    stop(STATUS_USAGE, "%s: '%s' is not a whole number, or is out of range", option, text);
  }
  return (uint64_t)number;
}

static Settings parse_options(int count, char** words) {
  static const struct option options[] = {
      {"gpu", required_argument, NULL, 'g'},    {"seed", required_argument, NULL, 's'},
      {"stats", required_argument, NULL, 't'},  {"patience", required_argument, NULL, 'p'},
      {"dirty-memory", no_argument, NULL, 'd'}, {"help", no_argument, NULL, 'h'},
      {"version", no_argument, NULL, 'v'},      {0}};
  Settings chosen = {.patience = DEFAULT_PATIENCE};
  opterr = 0;
  for (int at = optind, option; (option = getopt_long(count, words, "+:h", options, NULL)) != -1;
       at = optind) {
    switch (option) {
      case 'g': chosen.gpu = require_gpu(optarg); break;
      case 's': chosen.seed = number_for("--seed", optarg); break;
      case 'p': chosen.patience = number_for("--patience", optarg); break;
      case 't': chosen.stats_path = optarg; break;
      case 'd': chosen.dirty_memory = true; break;
      case 'h': print_help(); exit(0);
      case 'v': puts("cu2hip-sim " TOOL_VERSION); exit(0);
      case ':': stop(STATUS_USAGE, "%s needs a value", words[at]);
      default: stop(STATUS_USAGE, "unknown option '%s'; see --help", words[at]);
    }
  }
  if (optind == count) stop(STATUS_USAGE, "no program to run; see --help");
  return chosen;
}

static char* find_library(void) {
  char* folder = realpath("/proc/self/exe", NULL);
  if (!folder) stop(STATUS_USAGE, "cannot read /proc/self/exe: %s", strerror(errno));
  *strrchr(folder, '/') = 0;
  static const char* const places[] = {"", "/../lib/cu2hip-atomic"};
  for (size_t i = 0; i < COUNT(places); i++) {
    char* path = formatted("%s%s/" LIBRARY_NAME, folder, places[i]);
    if (!access(path, R_OK)) {
      free(folder);
      return path;
    }
    free(path);
  }
  stop(STATUS_USAGE, "there is no " LIBRARY_NAME " in '%s' or in '%s%s'", folder, folder,
       places[1]);
}

static void put_first(const char* variable, const char* entry) {
  const char* others = getenv(variable);
  char* list = others && *others ? formatted("%s:%s", entry, others) : formatted("%s", entry);
  setenv(variable, list, 1);
  free(list);
}

// LD_PRELOAD splits at spaces and has no escape, so such a folder goes through the search path.
static void preload(char* library) {
  if (strchr(library, ':')) {
    stop(STATUS_USAGE, "cannot preload '%s': the loader takes no colon in a path", library);
  }
  if (!strchr(library, ' ')) {
    put_first("LD_PRELOAD", library);
    return;
  }
  *strrchr(library, '/') = 0;
  put_first("LD_LIBRARY_PATH", library);
  put_first("LD_PRELOAD", LIBRARY_NAME);
}

int main(int count, char** words) {
  Settings chosen = parse_options(count, words);
  char* library = find_library();
  preload(library);
  free(library);
  // AddressSanitizer otherwise insists on being loaded first.
  put_first("ASAN_OPTIONS", "verify_asan_link_order=0");
  char* stats_path = NULL;
  if (chosen.stats_path) {
    start_stats_file(chosen.stats_path, chosen.seed);
    chosen.stats_path = stats_path = realpath(chosen.stats_path, NULL);
  }
  export_settings(&chosen);
  free(stats_path);

  const char* program = words[optind];
  execvp(program, words + optind);
  // A bare name that is not on PATH can only mean the file of that name.
  if (errno == ENOENT && !strchr(program, '/')) execv(program, words + optind);
  int cause = errno;
  fprintf(stderr, "cu2hip-sim: cannot run '%s': %s\n", program, strerror(cause));
  return cause == ENOENT ? STATUS_NOT_FOUND : STATUS_CANNOT_RUN;
}
