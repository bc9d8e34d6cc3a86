// Which HIP the program was built for. A few structures and numbers depend on it.
#include <link.h>
#include <stdlib.h>
#include <string.h>

#include "sim/hip/api.h"

#define LIBRARY_STEM "libamdhip64.so."

enum { MAJOR = 10000000, MINOR = 100000, WITHOUT_A_LIBRARY = 7 * MAJOR + 2 * MINOR };

// The file is named libamdhip64.so.MAJOR.MINOR.PATCH.
static int read_version(struct dl_phdr_info* object, size_t size, void* unused) {
  (void)size, (void)unused;
  char* path = strstr(object->dlpi_name, LIBRARY_STEM) ? realpath(object->dlpi_name, NULL) : NULL;
  char* rest = path ? strstr(path, LIBRARY_STEM) : NULL;
  long version = 0;
  if (rest) {
    version = strtol(rest + strlen(LIBRARY_STEM), &rest, 10) * MAJOR;
    if (*rest) version += strtol(rest + 1, &rest, 10) * MINOR;
    if (*rest) version += strtol(rest + 1, &rest, 10) % MINOR;
  }
  free(path);
  return (int)version;
}

int hip_version(void) {
  static _Atomic int version;
  if (!version) version = dl_iterate_phdr(read_version, NULL);
  return version ? version : WITHOUT_A_LIBRARY;
}

HIP_CALL HipError hipRuntimeGetVersion(int* version) { return GIVE(version, hip_version()); }
HIP_CALL HipError hipDriverGetVersion(int* version) { return GIVE(version, hip_version()); }
