// The pipeline, one way from top to bottom: discover, tokenize, analyse, edit, write, report,
// and if asked, simulate.
#include <signal.h>
#include <stdio.h>
#include <stdlib.h>
#include <unistd.h>

#include "analysis/analyse.h"
#include "base/escape.h"
#include "base/path.h"
#include "base/version.h"
#include "cli/settings.h"
#include "output/in_place.h"
#include "output/layout.h"
#include "output/patch.h"
#include "output/write.h"
#include "report/report.h"
#include "rewrite/rewrite.h"
#include "rules/rules.h"
#include "rules/triage.h"
#include "simulate/simulate.h"
#include "tree/discover.h"
#include "tree/includes.h"
#include "verify/verify.h"

typedef enum { EXIT_DONE, EXIT_FINDINGS, EXIT_TROUBLE } ExitStatus;

static const char* input_name(const char* path) {
  const char* name = base_name(normal_path(path));
  return *name && !equal(name, "..") ? name : base_name(resolved_path(path));
}

static bool prepare_output(Run* run, Error* error) {
  Options* options = &run->options;
  const char* input = resolved_path(options->path);
  if (options->in_place) {
    const char* root = is_folder(input) ? input : resolved_path(parent_folder(options->path));
    lock_folder(root);
    return recover_in_place(root, error);
  }
  if (!options->output && writes_tree(options)) options->output = format("%s-hip", run->tree.name);
  if (!options->output) return true;
  const char* output = resolved_path(options->output);
  if (is_folder(input) ? path_below(output, input) != NULL : equal(output, parent_folder(input))) {
    return fail(
        error,
        format("the output '%s' holds the input '%s'; choose another with -o, or use --in-place",
               options->output, options->path));
  }
  return !writes_tree(options) || check_output_folder(options->output, options->force, error);
}

static bool load_mappings(Run* run, Error* error) {
  if (!load_builtin_mappings(&run->mappings, error)) return false;
  EACH(path, run->options.mapping_files) {
    Slice text;
    if (!read_file(*path, &text, error) || !parse_mappings(&run->mappings, *path, text, error))
      return false;
  }
  return true;
}

static bool translate(Run* run, Error* error) {
  const Options* options = &run->options;
  run->tree.name = input_name(options->path);
  if (options->write_baseline && !check_baseline_target(options->write_baseline, error))
    return false;
  if (!prepare_output(run, error) || !load_baseline(run, error)) return false;
  bool changes_input = options->in_place || (options->diff && !options->output);
  Discovery discovery = {.path = options->path,
                         .output = options->output ? resolved_path(options->output) : NULL,
                         .excluded = options->excluded,
                         .keep_links = changes_input,
                         .spare_ignored = changes_input};
  if (!discover_tree(&run->tree, &discovery, error) ||
      !read_sources(&run->tree, &run->mappings, error) || !analyse(run, error)) {
    return false;
  }
  run->translation = rewrite_tree(options, &run->mappings, &run->tree, &run->facts);
  run->findings = run->translation.findings;
  apply_rules(run);
  if (options->verify_targets.count && !verify(run, error)) return false;
  triage_findings(run);
  return !options->write_baseline || write_baseline(run, error);
}

// Writes the tree, or makes the patch.
static bool deliver(const Run* run, Slice* patch, Error* error) {
  const Options* options = &run->options;
  Entries entries = {0};
  if (options->check) return true;
  if (!lay_out_output(run, &entries, error)) return false;
  if (options->diff)
    return make_patch(run, &entries, options->output ? options->output : run->tree.root, patch,
                      error);
  if (options->in_place) return write_in_place(&entries, run->tree.root, options->force, error);
  return write_output(&entries, options->output, options->force, error);
}

static Slice findings_report(const Run* run, FILE* stream) {
  const char* no_colour = getenv("NO_COLOR");
  const char* terminal = getenv("TERM");
  switch (run->options.format) {
    case FORMAT_JSON: return json_report(run);
    case FORMAT_SARIF: return sarif_report(run);
    case FORMAT_MARKDOWN: return markdown_report(run);
    case FORMAT_GITHUB: return github_report(run);
    case FORMAT_TEXT: break;
  }
  return text_report(run, isatty(fileno(stream)) && !(no_colour && *no_colour) &&
                              !(terminal && equal(terminal, "dumb")));
}

static bool print(FILE* stream, Slice text, Error* error) {
  if (fwrite(text.data, 1, text.size, stream) == text.size && fflush(stream) == 0) return true;
  return fail_with_errno(error, "write to",
                         stream == stdout ? "standard output" : "standard error");
}

static ExitStatus run_translation(Run* run, Error* error) {
  Slice patch = slice_of("");
  // With --diff, standard output is the patch and nothing else.
  FILE* findings = run->options.diff ? stderr : stdout;
  Toolchain toolchain = {0};
  if (run->options.simulated_gpu && !find_toolchain(&run->options, &toolchain, error))
    return EXIT_TROUBLE;
  if (!translate(run, error) || !deliver(run, &patch, error) || !print(stdout, patch, error) ||
      !print(findings, findings_report(run, findings), error)) {
    return EXIT_TROUBLE;
  }
  (void)fputs(summary_text(run), stderr);
  bool is_stale = run->options.output && patch.size;
  if (is_stale) (void)fprintf(stderr, "%s is out of date.\n", printable(run->options.output));
  bool runs_right = true;
  if (run->options.simulated_gpu && !simulate(run, &toolchain, &runs_right, error))
    return EXIT_TROUBLE;
  return is_stale || !runs_right || has_failing_findings(run) ? EXIT_FINDINGS : EXIT_DONE;
}

static ExitStatus execute(Run* run, Error* error) {
  const Options* options = &run->options;
  Slice answer = slice_of(options->help ? usage_text() : TOOL_NAME " " TOOL_VERSION "\n");
  if (!options->help && !options->version) {
    if (!load_mappings(run, error)) return EXIT_TROUBLE;
    if (!options->explain) return run_translation(run, error);
    if (!explain(&run->mappings, options->explain, &answer, error)) return EXIT_TROUBLE;
  }
  return print(stdout, answer, error) ? EXIT_DONE : EXIT_TROUBLE;
}

int main(int count, char** arguments) {
  // A limit on file size should fail the write, as a full disk does, and not kill the run.
  (void)signal(SIGXFSZ, SIG_IGN);
  Run run = {0};
  Error error = {0};
  ExitStatus status = EXIT_TROUBLE;
  if (load_options(&run.options, count, arguments, &error)) status = execute(&run, &error);
  if (status == EXIT_TROUBLE)
    (void)fprintf(stderr, TOOL_NAME ": error: %s\n", printable(error.message));
  release_all_memory();
  return (int)status;
}
