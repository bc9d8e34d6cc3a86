#include "output/patch.h"

#include <limits.h>
#include <sys/stat.h>
#include <unistd.h>

#include "base/path.h"
#include "output/claims.h"
#include "output/line_diff.h"
#include "tree/discover.h"

// One side of a file's diff. A mode of 0 means that the file is absent.
typedef struct {
  unsigned mode;
  Slice text;
} Side;

// Inside a repository, git takes the paths after `diff --git` from its top, and silently skips them
// in a subfolder. So that form is used only where a plain diff cannot say it: modes, links, empty
// files.
typedef struct {
  Buffer plain;
  Buffer extended;
} Patch;

enum { GIT_LINK = 0120000, GIT_FILE = 0100644, GIT_PROGRAM = 0100755 };

static unsigned git_mode(mode_t mode) { return mode & S_IXUSR ? GIT_PROGRAM : GIT_FILE; }

static const char* quoted_path(const char* prefix, const char* path) {
  Buffer text = {0};
  bool plain = true;
  for (const unsigned char* at = (const unsigned char*)path; *at; at++) {
    bool special = *at < ' ' || *at > '~' || *at == '"' || *at == '\\';
    plain &= !special && *at != ' ';
    append_format(&text, special ? "\\%03o" : "%c", *at);
  }
  return format(plain ? "%s/%s" : "\"%s/%s\"", prefix, buffer_text(&text));
}

static void append_git_header(Buffer* text, const char* old_name, const char* new_name, Side before,
                              Side after) {
  append_format(text, "diff --git %s %s\n", old_name, new_name);
  if (!before.mode || !after.mode) {
    append_format(text, "%s file mode %o\n", before.mode ? "deleted" : "new",
                  before.mode | after.mode);
  } else if (before.mode != after.mode) {
    append_format(text, "old mode %o\nnew mode %o\n", before.mode, after.mode);
  } else {
    append_format(text, "index 0000001..0000002 %o\n", before.mode);
  }
}

static void append_file(Patch* patch, const char* path, Side before, Side after) {
  if (before.mode == after.mode && slices_equal(before.text, after.text)) return;
  bool is_retyped =
      before.mode && after.mode && (before.mode == GIT_LINK) != (after.mode == GIT_LINK);
  if (is_retyped) {
    append_file(patch, path, before, (Side){0});
    before = (Side){0};
  }
  const char* old_name = quoted_path("a", path);
  const char* new_name = quoted_path("b", path);
  Side present = before.mode ? before : after;
  bool is_plain = before.mode && after.mode ? before.mode == after.mode && before.mode != GIT_LINK
                                            : present.mode == GIT_FILE && present.text.size;
  Buffer* text = is_plain && !is_retyped ? &patch->plain : &patch->extended;
  if (text == &patch->extended) append_git_header(text, old_name, new_name, before, after);
  if (slices_equal(before.text, after.text)) return;
  append_format(text, "--- %s\n+++ %s\n", before.mode ? old_name : "/dev/null",
                after.mode ? new_name : "/dev/null");
  append_hunks(text, before.text, after.text);
}

static bool read_side(const char* path, Side* side, Error* error) {
  struct stat status;
  *side = (Side){0};
  if (lstat(path, &status) != 0) return true;
  char target[PATH_MAX];
  ssize_t size = readlink(path, target, sizeof target);
  if (size >= 0) *side = (Side){GIT_LINK, slice_of(copy_slice((Slice){target, (size_t)size}))};
  if (!S_ISREG(status.st_mode)) return true;
  side->mode = git_mode(status.st_mode);
  return read_file(path, &side->text, error);
}

// Data files can be large, so they are compared before they are read.
static bool is_current(const Entry* entry, const char* path) {
  const char* wanted = NULL;
  const char* found = NULL;
  struct stat status;
  Error ignored;
  return entry->source && entry_state(entry, &wanted, &ignored) &&
         disk_state(path, &found, &ignored) && found && equal(wanted, found) &&
         stat(path, &status) == 0 && git_mode(status.st_mode) == git_mode(entry->mode);
}

static bool append_entry(Patch* patch, const char* folder, const Entry* entry, Error* error) {
  const char* path = join_path(folder, entry->path);
  if (entry->kind == ENTRY_FOLDER || entry->is_report || is_current(entry, path)) return true;
  Side before;
  Side after = {entry->kind == ENTRY_LINK ? GIT_LINK : git_mode(entry->mode), entry->contents};
  if (!read_side(path, &before, error) ||
      (entry->source && !read_file(entry->source, &after.text, error)))
    return false;
  append_file(patch, entry->path, before, after);
  return true;
}

// What the tool wrote there before, and any source, unless the user has excluded it.
static bool find_orphans(const Options* options, const char* folder, Strings* paths, Error* error) {
  Manifest manifest = {0};
  Tree found = {0};
  Discovery discovery = {.path = folder, .excluded = options->excluded, .keep_links = true};
  if (!read_manifest(&manifest, folder, error) || !discover_tree(&found, &discovery, error))
    return false;
  *paths = manifest.paths;
  EACH(file, found.files) {
    if (is_source(*file) && !(*file)->excluded &&
        !map_has(&manifest.states, slice_of((*file)->path)))
      PUSH(*paths, (*file)->path);
  }
  return true;
}

static bool append_orphans(Patch* patch, const Options* options, const Tree* tree,
                           const char* folder, const Manifest* wanted, Error* error) {
  Strings orphans = {0};
  if (is_folder(folder) && !find_orphans(options, folder, &orphans, error)) return false;
  bool is_input = equal(resolved_path(folder), tree->root);
  EACH(path, orphans) {
    Side before;
    if (map_has(&wanted->states, slice_of(*path)) ||
        (is_input && !path_below(SUPPORT_FOLDER, *path)))
      continue;
    if (!read_side(join_path(folder, *path), &before, error)) return false;
    append_file(patch, *path, before, (Side){0});
  }
  return true;
}

bool make_patch(const Options* options, const Tree* tree, const Entries* entries,
                const char* folder, Slice* patch, Error* error) {
  Patch text = {0};
  Manifest manifest = {0};
  Manifest before = {0};
  bool is_input = equal(resolved_path(folder), tree->root);
  if (is_input && !read_manifest(&before, folder, error)) return false;
  // Only the first patch claims the sources, so that its result is the same as an output tree.
  bool listed = before.paths.count ? manifest_in_place(entries, &before, &manifest, error)
                                   : manifest_of(entries, &manifest, error);
  if (!listed || !append_orphans(&text, options, tree, folder, &manifest, error)) return false;
  EACH(entry, *entries) {
    if ((entry->changed || !is_input) && !append_entry(&text, folder, entry, error)) return false;
  }
  // The manifest goes along, so that later runs know these files as their own.
  Entry list = {.path = MANIFEST_PATH, .mode = 0644, .contents = manifest_text(&manifest)};
  if ((text.plain.size || text.extended.size) && !append_entry(&text, folder, &list, error))
    return false;
  append_slice(&text.plain, buffer_slice(&text.extended));
  *patch = buffer_slice(&text.plain);
  return true;
}
