#include "sim/common/stats_file.h"

#include <errno.h>
#include <fcntl.h>
#include <string.h>
#include <sys/file.h>
#include <sys/stat.h>
#include <unistd.h>

#include "sim/common/support.h"

#define FORMAT_NAME "cu2hip-sim-stats"
enum { FORMAT_VERSION = 1 };

static _Noreturn void cannot_write(const char* path, const char* cause) {
  stop(STATUS_USAGE, "cannot write the statistics to '%s': %s", path, cause);
}

// ctest runs programs side by side, so the file is locked until it is closed.
static int open_locked(const char* path) {
  int file = open(path, O_RDWR | O_CREAT | O_CLOEXEC, 0666);
  struct stat status;
  if (file < 0 || fstat(file, &status)) cannot_write(path, strerror(errno));
  if (!S_ISREG(status.st_mode)) cannot_write(path, "it is not a regular file");
  if (flock(file, LOCK_EX)) cannot_write(path, strerror(errno));
  return file;
}

static json_t* read_stats(int file, const char* path) {
  json_t* stats = json_loadfd(file, 0, NULL);
  const char* format = json_string_value(json_object_get(stats, "format"));
  if (!format || strcmp(format, FORMAT_NAME) != 0) {
    cannot_write(path, "it holds something else, which would be lost");
  }
  return stats;
}

static void write_and_close(int file, const char* path, json_t* stats) {
  if (lseek(file, 0, SEEK_SET) || ftruncate(file, 0) || json_dumpfd(stats, file, JSON_INDENT(2)) ||
      write(file, "\n", 1) != 1 || close(file)) {
    cannot_write(path, strerror(errno));
  }
  json_decref(stats);
}

void start_stats_file(const char* path, uint64_t seed) {
  int file = open_locked(path);
  if (lseek(file, 0, SEEK_END) > 0 && !lseek(file, 0, SEEK_SET))
    json_decref(read_stats(file, path));
  write_and_close(file, path,
                  json_pack("{ss si sI s[] s[]}", "format", FORMAT_NAME, "version", FORMAT_VERSION,
                            "seed", (json_int_t)seed, "kernels", "verdicts"));
}

static void add_counts(json_t* totals, json_t* counts) {
  const char* key = NULL;
  json_t* count = NULL;
  json_object_foreach(counts, key, count) {
    json_t* total = json_object_get(totals, key);
    if (json_is_object(count)) add_counts(total, count);
    if (json_is_integer(count)) {
      json_integer_set(total, json_integer_value(total) + json_integer_value(count));
    }
  }
}

static bool agree_on(const json_t* left, const json_t* right, const char* key) {
  return json_equal(json_object_get(left, key), json_object_get(right, key));
}

static void add_row(json_t* rows, json_t* row) {
  for (size_t i = 0; i < json_array_size(rows); i++) {
    json_t* known = json_array_get(rows, i);
    if (agree_on(known, row, "symbol") && agree_on(known, row, "gpu")) {
      add_counts(known, row);
      return;
    }
  }
  json_array_append(rows, row);
}

void add_to_stats_file(const char* path, json_t* kernels, json_t* verdict) {
  int file = open_locked(path);
  json_t* stats = read_stats(file, path);
  for (size_t i = 0; i < json_array_size(kernels); i++) {
    add_row(json_object_get(stats, "kernels"), json_array_get(kernels, i));
  }
  if (verdict) json_array_append_new(json_object_get(stats, "verdicts"), verdict);
  write_and_close(file, path, stats);
  json_decref(kernels);
}
