#include "output/entry.h"

#include <fcntl.h>
#include <inttypes.h>
#include <limits.h>
#include <stdio.h>
#include <sys/stat.h>
#include <unistd.h>
#include <xxhash.h>

#include "base/map.h"
#include "base/path.h"
#include "tree/tree.h"

typedef bool (*ChunkSink)(void* context, Slice chunk);

// Copied files can be data sets larger than memory, so they are never read whole.
static bool stream_file(const char* path, ChunkSink sink, void* context, Error* error) {
  int descriptor = open(path, O_RDONLY | O_CLOEXEC);
  if (descriptor < 0) return fail_with_errno(error, "read", path);
  static char chunk[1 << 16];
  ssize_t size = 0;
  do {
    size = read(descriptor, chunk, sizeof chunk);
  } while (size > 0 && sink(context, (Slice){chunk, (size_t)size}));
  if (size < 0) fail_with_errno(error, "read", path);
  close(descriptor);
  return size == 0;
}

static bool hash_chunk(void* state, Slice chunk) {
  return XXH3_128bits_update(state, chunk.data, chunk.size) == XXH_OK;
}

bool hash_file(const char* path, const char** state, Error* error) {
  XXH3_state_t* hasher = XXH3_createState();
  XXH3_128bits_reset(hasher);
  bool done = stream_file(path, hash_chunk, hasher, error);
  XXH128_hash_t hash = XXH3_128bits_digest(hasher);
  XXH3_freeState(hasher);
  *state = format("%016" PRIx64 "%016" PRIx64, hash.high64, hash.low64);
  return done;
}

static const char* link_state(Slice target) { return format("link %s", content_hash(target)); }

bool entry_state(const Entry* entry, const char** state, Error* error) {
  if (entry->source) return hash_file(entry->source, state, error);
  switch (entry->kind) {
    case ENTRY_FOLDER: *state = FOLDER_STATE; break;
    case ENTRY_LINK: *state = link_state(entry->contents); break;
    case ENTRY_FILE: *state = content_hash(entry->contents); break;
  }
  return true;
}

bool disk_state(const char* path, const char** state, Error* error) {
  struct stat status;
  *state = NULL;
  if (lstat(path, &status) != 0) {
    return errno == ENOENT || errno == ENOTDIR || fail_with_errno(error, "read", path);
  }
  if (S_ISREG(status.st_mode)) return hash_file(path, state, error);
  *state = S_ISDIR(status.st_mode) ? FOLDER_STATE : "special";
  char target[PATH_MAX];
  ssize_t size = readlink(path, target, sizeof target);
  if (size >= 0) *state = link_state((Slice){target, (size_t)size});
  return true;
}

static bool write_chunk(void* descriptor, Slice chunk) {
  return write_all(*(int*)descriptor, chunk);
}

bool create_entry(const Entry* entry, const char* path, Error* error) {
  if (entry->kind == ENTRY_LINK) {
    return symlink(entry->contents.data, path) == 0 || fail_with_errno(error, "write", path);
  }
  int descriptor = open(path, O_WRONLY | O_CREAT | O_EXCL | O_CLOEXEC, 0600);
  if (descriptor < 0) return fail_with_errno(error, "write", path);
  error->message = NULL;
  bool done = entry->source ? stream_file(entry->source, write_chunk, &descriptor, error)
                            : write_all(descriptor, entry->contents);
  done = done && fchmod(descriptor, entry->mode) == 0;
  int cause = errno;
  if (close(descriptor) == 0 && done) return true;
  if (!done) errno = cause;
  if (!error->message) fail_with_errno(error, "write", path);
  unlink(path);
  return false;
}

bool store_entry(const Entry* entry, const char* path, Error* error) {
  const char* temporary = join_path(parent_folder(path), TEMPORARY_NAME);
  unlink(temporary);
  if (!create_entry(entry, temporary, error)) {
    return fail(error, format("%s, on the way to '%s'", error->message, path));
  }
  if (rename(temporary, path) == 0) return true;
  fail_with_errno(error, "replace", path);
  unlink(temporary);
  return false;
}

bool store_text(const char* path, Slice text, Error* error) {
  return store_entry(&(Entry){.mode = 0644, .contents = text}, path, error);
}
