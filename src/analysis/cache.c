// An entry's name hashes all that is known before the parse: the tool, the flags, the tree's paths
// and the sources. The entry lists what the parse then read outside the tree, with hashes. A new
// file that would shadow an include shows as a change in the tree's paths or in a folder's listing.
#include "analysis/cache.h"

#include <clang-c/Index.h>
#include <fcntl.h>
#include <stdio.h>
#include <stdlib.h>
#include <sys/stat.h>
#include <unistd.h>

#include "analysis/parse/syntax.h"
#include "base/path.h"
#include "base/version.h"
#include "output/entry.h"
#include "tree/closures.h"

#define ENTRY_SUFFIX ".parse1"

enum { HASH_DIGITS = 32, DEFAULT_LIMIT_MIB = 256, DEEPEST_LISTING = 6 };

static const char* setting(const char* name) {
  const char* value = getenv(name);
  return value ? value : "";
}

static const char* choose_folder(const Options* options) {
  if (options->no_cache || options->cache_folder)
    return options->no_cache ? NULL : options->cache_folder;
  if (*setting("XDG_CACHE_HOME") == '/') return join_path(setting("XDG_CACHE_HOME"), TOOL_NAME);
  return *setting("HOME") ? join_path(setting("HOME"), ".cache/" TOOL_NAME) : NULL;
}

static const char* file_state(const char* path) {
  const char* state = NULL;
  Error ignored;
  return disk_state(resolved_path(path), &state, &ignored) && state ? state : "absent";
}

Cache open_cache(const Run* run, const Overlay* overlay) {
  Cache cache = {.folder = choose_folder(&run->options)};
  if (!cache.folder) return cache;
  Buffer key = {0};
  append_format(&key, "%s\n%s\n%s\n%s\n%s\n%zu\n", file_state("/proc/self/exe"),
                take_string(clang_getClangVersion()), run->tree.root, setting("CPATH"),
                setting("CPLUS_INCLUDE_PATH"), run->tree.device_markers.count);
  EACH(file, run->tree.files) append_format(&key, "%d %s\n", (*file)->kind, (*file)->path);
  EACH(file, overlay->shared) append_format(&key, "%s %s\n", content_hash(file->text), file->path);
  cache.common = content_hash(buffer_slice(&key));
  return cache;
}

static const char* entry_path(const Cache* cache, const ParseRequest* request) {
  Buffer key = {0};
  append_format(&key, "%s %u %d\n%s\n", cache->common, request->cuda_arch, request->traces_pointers,
                join_strings(&request->flags, "\n"));
  Files closure = include_closure(request->root);
  EACH(file, closure) append_format(&key, "%s %s\n", content_hash((*file)->text), (*file)->path);
  return join_path(cache->folder, format("%s" ENTRY_SUFFIX, content_hash(buffer_slice(&key))));
}

static void list_names(Buffer* listing, const char* folder, int depth) {
  Strings names = {0};
  Error ignored;
  list_folder(folder, &names, &ignored);
  EACH(name, names) {
    append_format(listing, "%s\n", *name);
    const char* path =
        depth && **name != '.' && !*extension(*name) ? join_path(folder, *name) : NULL;
    if (path && is_folder(path)) list_names(listing, path, depth - 1);
  }
}

// "folder/" stands for its names, and "folder//" for those below it too.
static const char* state_of(Cache* cache, const char* path) {
  void** slot = map_slot(&cache->states, slice_of(path));
  if (*slot) return *slot;
  Buffer listing = {0};
  if (ends_with(path, "/")) list_names(&listing, path, ends_with(path, "//") ? DEEPEST_LISTING : 0);
  *slot =
      format("%s", ends_with(path, "/") ? content_hash(buffer_slice(&listing)) : file_state(path));
  return *slot;
}

static bool inputs_are_unchanged(Cache* cache, json_t* inputs) {
  const char* path = NULL;
  json_t* state = NULL;
  json_object_foreach(inputs, path, state) {
    if (!json_is_string(state) || !equal(json_string_value(state), state_of(cache, path)))
      return false;
  }
  return json_is_object(inputs);
}

json_t* cache_get(Cache* cache, const ParseRequest* request) {
  if (!cache->folder) return NULL;
  const char* path = entry_path(cache, request);
  Slice text;
  Error ignored;
  if (!is_file(path) || !read_file(path, &text, &ignored)) return NULL;
  Slice checksum = take_until(&text, '\n');
  if (!slice_is(checksum, content_hash(text))) return NULL;
  json_t* entry = json_loadb(text.data, text.size, 0, NULL);
  json_t* facts = inputs_are_unchanged(cache, json_object_get(entry, "inputs"))
                      ? json_incref(json_object_get(entry, "facts"))
                      : NULL;
  json_decref(entry);
  if (facts) utimensat(AT_FDCWD, path, NULL, 0);
  return facts;
}

static json_t* describe_inputs(Cache* cache, const ParseRequest* request, json_t* facts) {
  Strings paths = {0};
  PUSH(paths, "/usr/include/");
  PUSH(paths, "/usr/local/include//");
  EACH(flag, request->flags) {
    const char* folder =
        starts_with(*flag, "-I") || starts_with(*flag, "-i") ? strchr(*flag, '/') : NULL;
    if (folder && !path_below(request->tree->root, folder)) PUSH(paths, format("%s//", folder));
  }
  EACH_JSON(read, json_object_get(facts, "read")) {
    const char* path = format("%s", json_string_value(read));
    PUSH(paths, path);
    if (!path_below(request->tree->root, path)) PUSH(paths, format("%s/", parent_folder(path)));
  }
  json_t* inputs = json_object();
  EACH(path, paths) json_object_set_new_nocheck(inputs, *path, json_string(state_of(cache, *path)));
  return inputs;
}

void cache_put(Cache* cache, const ParseRequest* request, json_t* facts) {
  Error ignored;
  if (!cache->folder || !make_folders(cache->folder, &ignored)) return;
  json_t* inputs = describe_inputs(cache, request, facts);
  json_object_del(facts, "read");
  Slice body = json_finish(json_pack("{s:o, s:O}", "inputs", inputs, "facts", facts), JSON_COMPACT);
  const char* path = entry_path(cache, request);
  // Another run may be writing the same entry. Whichever renames last wins, and both are right.
  const char* temporary = format("%s.%ld", path, (long)getpid());
  Entry entry = {.mode = 0600,
                 .contents = slice_of(format("%s\n%s", content_hash(body), body.data))};
  if (create_entry(&entry, temporary, &ignored) && rename(temporary, path) != 0) unlink(temporary);
  cache->grew = true;
}

typedef struct {
  const char* path;
  struct stat status;
} Stored;

static int newest_first(const void* left, const void* right) {
  return compare_numbers((size_t)((const Stored*)right)->status.st_mtime,
                         (size_t)((const Stored*)left)->status.st_mtime);
}

void trim_cache(const Cache* cache) {
  Strings names = {0};
  Error ignored;
  if (!cache->grew || !list_folder(cache->folder, &names, &ignored)) return;
  VECTOR(Stored) entries = {0};
  EACH(name, names) {
    // The folder is the user's choice, so it may hold other things.
    if (strlen(*name) <= HASH_DIGITS || !starts_with(*name + HASH_DIGITS, ENTRY_SUFFIX)) continue;
    Stored entry = {.path = join_path(cache->folder, *name)};
    if (stat(entry.path, &entry.status) == 0) PUSH(entries, entry);
  }
  SORT(entries, newest_first);
  double limit =
      *setting("CU2HIP_CACHE_MIB") ? strtod(setting("CU2HIP_CACHE_MIB"), NULL) : DEFAULT_LIMIT_MIB;
  double used = 0;
  EACH(entry, entries) {
    used += (double)entry->status.st_size / (1 << 20);
    if (used > limit) unlink(entry->path);
  }
}
