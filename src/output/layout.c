#include "output/layout.h"

#include "base/embedded.h"
#include "base/path.h"
#include "output/build_plan.h"
#include "report/report.h"
#include "target/config_header.h"
#include "tree/units.h"

#define RUNTIME_SOURCE "src/runtime/"

typedef struct {
  const Tree* tree;
  Entries* entries;
  Map folders;
  const char* clash;  // a path that both the input and the support files need
} Layout;

static Entry input_entry(const Tree* tree, const File* file, const Edits* edits) {
  Entry entry = {.path = file->path,
                 .mode = file->mode,
                 .original = file->text,
                 .from_input = true,
                 .changed = edits->count > 0};
  if (file->kind == FILE_FOLDER) {
    entry.kind = ENTRY_FOLDER;
  } else if (file->kind == FILE_OTHER) {
    entry.source = join_path(tree->root, file->path);
  } else {
    entry.kind = file->kind == FILE_LINK ? ENTRY_LINK : ENTRY_FILE;
    entry.contents = edited_text(file, edits);
  }
  return entry;
}

static void add_support_entry(Layout* layout, Entry entry) {
  const char* parent = parent_folder(entry.path);
  if (*parent && set_add(&layout->folders, slice_of(parent))) {
    add_support_entry(layout, (Entry){.path = parent, .kind = ENTRY_FOLDER, .mode = 0755});
  }
  const File* existing = find_file(layout->tree, entry.path);
  if (existing && (existing->kind != FILE_FOLDER || entry.kind != ENTRY_FOLDER)) {
    layout->clash = entry.path;
  }
  entry.changed = true;
  if (!existing) PUSH(*layout->entries, entry);
}

static void add_support_file(Layout* layout, const char* path, Slice contents, bool is_report) {
  add_support_entry(layout, (Entry){.path = join_path(SUPPORT_FOLDER, path),
                                    .mode = 0644,
                                    .contents = contents,
                                    .is_report = is_report});
}

static bool lay_out(const Run* run, Entries* entries, bool with_reports, Error* error) {
  Layout layout = {.tree = &run->tree, .entries = entries};
  EACH(file, run->tree.files)
    PUSH(*entries, input_entry(&run->tree, *file, edits_of(&run->translation, *file)));
  for (size_t i = 0; i < embedded_file_count; i++) {
    const EmbeddedFile* file = &embedded_files[i];
    if (!starts_with(file->path, RUNTIME_SOURCE)) continue;
    add_support_file(&layout, join_path("include", file->path + strlen(RUNTIME_SOURCE)),
                     (Slice){file->data, file->size}, false);
  }
  add_support_file(&layout, "include/" CONFIG_HEADER, config_header_text(&run->options), false);
  if (!own_build_file(&run->tree) && compiled_units(&run->tree).count)
    add_support_file(&layout, "Makefile", generated_makefile(run), false);
  if (with_reports) {
    bool shown = writes_tree(&run->options);
    add_support_file(&layout, "report.json", shown ? json_report(run) : slice_of(""), true);
    add_support_file(&layout, "report.html", shown ? html_report(run) : slice_of(""), true);
  }
  if (!layout.clash) return true;
  return fail(error, format("the input has its own '%s', which is where the tool puts its support "
                            "files; rename it",
                            layout.clash));
}

bool lay_out_sources(const Run* run, Entries* entries, Error* error) {
  return lay_out(run, entries, false, error);
}

bool lay_out_output(const Run* run, Entries* entries, Error* error) {
  return lay_out(run, entries, true, error);
}
