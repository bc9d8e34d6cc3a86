// The summary on standard error.
#include "base/escape.h"
#include "base/path.h"
#include "report/report.h"
#include "tree/units.h"

static const char* counted(size_t count, const char* noun) {
  return format("%zu %s%s", count, noun, count == 1 ? "" : "s");
}

static const char* output_folder(const Run* run) {
  if (!run->options.in_place) return run->options.output;
  const char* folder = run->tree.single_file ? parent_folder(run->options.path) : run->options.path;
  return *folder ? folder : ".";
}

static const char* build_command(const Run* run) {
  const File* build = own_build_file(&run->tree);
  const char* folder = shell_word(output_folder(run));
  if (!build)
    return compiled_units(&run->tree).count
               ? format("make -C %s -f " SUPPORT_FOLDER "/Makefile HIPCC=hipcc", folder)
               : NULL;
  if (build->kind == FILE_MAKEFILE) return format("make -C %s", folder);
  const char* tree = shell_word(join_path(output_folder(run), "build"));
  return format("cmake -S %s -B %s && cmake --build %s", folder, tree, tree);
}

static void append_verification(Buffer* text, const Run* run) {
  size_t compiled = 0;
  Files units = compiled_units(&run->tree);
  EACH(unit, units) compiled += equal(run->facts.files[(*unit)->index].verification, "compiled");
  append_format(text, "hipcc compiled %zu of %s for %s.\n", compiled, counted(units.count, "unit"),
                join_strings(&run->options.verify_targets, " and "));
}

static void append_what_was_left(Buffer* text, const Tree* tree, const Translation* translation) {
  EACH(folder, tree->left_out) {
    if (folder->cause)
      append_format(text, "Left out: %s, which is %s.\n", printable(folder->path), folder->cause);
  }
  Map named = {0};
  EACH(file, tree->files) {
    const char* path = (*file)->ignored_path;
    if (path && translation->files[(*file)->index].was_spared && set_add(&named, slice_of(path)))
      append_format(text, "Left as CUDA: %s, which git ignores and could not restore.\n",
                    printable(path));
  }
  if (tree->git_failure) {
    append_format(text, "Files that git ignores were treated like the rest: %s\n",
                  printable(tree->git_failure));
  }
}

const char* totals_text(const Run* run) {
  size_t sources = 0;
  size_t changed = 0;
  size_t set_aside = run->suppressed.count;
  EACH(file, run->tree.files) {
    sources += is_source(*file);
    changed += is_source(*file) && is_changed(&run->translation, *file);
  }
  EACH(finding, run->findings) set_aside += finding->baselined;
  if (!sources) return "No C, C++ or CUDA source was found there.";
  return format(
      "%s %zu of %s; %s. %s, %s, %s%s.",
      writes_tree(&run->options) ? "Translated" : "Would translate", changed,
      counted(sources, "source"),
      run->facts.analysed ? counted(run->facts.sites.count, "atomic site") : "no analysis",
      counted(count_findings(&run->findings, SEVERITY_ERROR), "error"),
      counted(count_findings(&run->findings, SEVERITY_WARNING), "warning"),
      counted(count_findings(&run->findings, SEVERITY_NOTE), "note"),
      set_aside ? format("; %zu suppressed or in the baseline", set_aside) : "");
}

const char* summary_text(const Run* run) {
  size_t failed = 0;
  EACH(file, run->tree.files) failed += run->facts.files[(*file)->index].failure != NULL;
  Buffer text = {0};
  append_format(&text, "%s\n", totals_text(run));
  if (failed) {
    append_format(
        &text,
        "%s did not parse cleanly, so sites may be missing; the JSON report has the errors.\n",
        counted(failed, "file"));
  }
  append_what_was_left(&text, &run->tree, &run->translation);
  if (run->options.verify_targets.count) append_verification(&text, run);
  if (!writes_tree(&run->options)) return text.data;
  append_format(&text, "Report: %s\n",
                printable(join_path(output_folder(run), SUPPORT_FOLDER "/report.html")));
  const char* command = build_command(run);
  if (command) append_format(&text, "Build:  %s\n", printable(command));
  return text.data;
}
