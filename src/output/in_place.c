// A half-translated tree would mislead the next analysis. So every new text is first staged, then a
// journal commits the run, and only then are the files renamed into place. Renames need no space.
#include "output/in_place.h"

#include <stdio.h>
#include <sys/stat.h>
#include <unistd.h>

#include "base/map.h"
#include "base/path.h"
#include "model/tree.h"
#include "output/write.h"
#include "tree/manifest.h"

#define STAGE SUPPORT_FOLDER "/staged"

// The journal is a manifest of the files to replace, with the state that each had.
static const char* journal_path(const char* root) { return join_path(root, STAGE "/journal.json"); }

static const char* staged_path(const char* root, const char* path) {
  return join_path(root, format(STAGE "/%s", content_hash(slice_of(path))));
}

static bool move_into_place(const char* root, const Manifest* journal, const char* path,
                            Error* error) {
  const char* staged = staged_path(root, path);
  const char* target = join_path(root, path);
  const char* state = NULL;
  if (!is_file(staged)) return true;
  if (!disk_state(target, &state, error)) return false;
  // A file that was edited in the meantime keeps the edit, and is translated afresh.
  if (!state || !manifest_has(journal, path, state) || !equal(resolved_path(target), target))
    return true;
  return rename(staged, target) == 0 || fail_with_errno(error, "replace", target);
}

bool recover_in_place(const char* root, Error* error) {
  const char* stage = join_path(root, STAGE);
  if (!is_folder(stage) || !is_file(join_path(root, MANIFEST_PATH)) ||
      !equal(resolved_path(stage), stage))
    return true;
  Manifest journal = {0};
  if (!read_manifest_file(&journal, journal_path(root), error)) return false;
  EACH(path, journal.paths) {
    if (!move_into_place(root, &journal, *path, error)) return false;
  }
  unlink(journal_path(root));
  Strings left = {0};
  if (!list_folder(stage, &left, error)) return false;
  EACH(name, left) unlink(join_path(stage, *name));
  return rmdir(stage) == 0 || fail_with_errno(error, "remove", stage);
}

// It matters to root, as in a container. Other users may be unable to, and that is no failure.
static void keep_owner(const char* original, const char* staged) {
  struct stat status;
  if (stat(original, &status) != 0 || chown(staged, status.st_uid, status.st_gid) == 0) return;
  (void)!chown(staged, (uid_t)-1, status.st_gid);
}

static bool stage_sources(const Entries* entries, const char* root, Error* error) {
  Manifest journal = {0};
  if (!make_folders(join_path(root, STAGE), error)) return false;
  EACH(entry, *entries) {
    if (!entry->from_input || !entry->changed) continue;
    const char* folder = parent_folder(join_path(root, entry->path));
    if (access(folder, W_OK) != 0) return fail_with_errno(error, "write in", folder);
    if (!create_entry(entry, staged_path(root, entry->path), error)) return false;
    keep_owner(join_path(root, entry->path), staged_path(root, entry->path));
    manifest_add(&journal, entry->path, content_hash(entry->original));
  }
  return store_text(journal_path(root), manifest_text(&journal), error);
}

bool write_in_place(const Entries* entries, const char* root, bool force, Error* error) {
  if (!write_support_files(entries, root, force, error)) return false;
  if (stage_sources(entries, root, error)) return recover_in_place(root, error);
  Error ignored;
  recover_in_place(root, &ignored);
  return fail(error, format("%s; no source was changed", error->message));
}
