// The units are compiled in a scratch copy of the output, so this works with --check and --diff
// too.
#include "verify/verify.h"

#include <stdlib.h>
#include <unistd.h>

#include "analysis/scratch.h"
#include "analysis/workers.h"
#include "base/path.h"
#include "output/build_plan.h"
#include "output/layout.h"
#include "output/write.h"
#include "tree/edits.h"

enum { COMPILE_SECONDS = 1800, MOST_ERRORS_A_UNIT = 5 };

typedef struct {
  const char* folder;
  const File* unit;
  Strings command;
} Compilation;

static Slice run_compiler(void* input) {
  const Compilation* compilation = input;
  setenv("HIP_PLATFORM", "amd", 1);
  // Spares hipcc a search for GPUs when it compiles host code. --offload-arch overrides it.
  setenv("HCC_AMDGPU_TARGET", DEFAULT_TARGET, 0);
  if (chdir(compilation->folder) == 0)
    execv(compilation->command.items[0], (char* const*)compilation->command.items);
  return slice_of(format("error: cannot run hipcc: %s", strerror(errno)));
}

static Strings command_for(const Run* run, const char* hipcc, const File* unit, bool relocatable) {
  Strings command = {0};
  PUSH(command, hipcc);
  if (needs_hipcc(&run->facts, unit)) {
    EACH(target, run->options.verify_targets) PUSH(command, format("--offload-arch=%s", *target));
    if (relocatable) PUSH(command, "-fgpu-rdc");
  }
  Strings arguments = compile_arguments(run, unit);
  EACH(argument, arguments) PUSH(command, *argument);
  PUSH(command, "-w");
  PUSH(command, "-o");
  PUSH(command, format(SUPPORT_FOLDER "/%zu.o", unit->index));
  PUSH(command, NULL);
  return command;
}

typedef struct {
  const File* file;  // NULL outside the tree
  size_t offset;
  const char* kind;
  const char* message;
} Diagnostic;

// Reads `path:line:column: kind: message`, and `In file included from path:line:`.
static bool read_diagnostic(const Run* run, const char* line, Diagnostic* diagnostic) {
  static const char* const kinds[] = {": fatal error: ", ": error: ", ": note: "};
  const char* included = "In file included from ";
  const char* place = starts_with(line, included) ? line + strlen(included) : NULL;
  *diagnostic = (Diagnostic){.kind = "include"};
  for (size_t i = 0; i < COUNT(kinds) && !place; i++) {
    const char* found = strstr(line, kinds[i]);
    if (!found) continue;
    place = copy_slice((Slice){line, (size_t)(found - line)});
    *diagnostic =
        (Diagnostic){.kind = i < 2 ? "error" : "note", .message = found + strlen(kinds[i])};
  }
  for (const char* colon = place ? strchr(place, ':') : NULL; colon;
       colon = strchr(colon + 1, ':')) {
    const File* file =
        find_file(&run->tree, normal_path(copy_slice((Slice){place, (size_t)(colon - place)})));
    if (!file || !is_source(file)) continue;
    char* rest = NULL;
    Position position = {strtoul(colon + 1, &rest, 10), 1};
    if (*rest == ':' && rest[1]) position.column = strtoul(rest + 1, NULL, 10);
    diagnostic->file = file;
    diagnostic->offset = input_offset(file, position);
    break;
  }
  return place != NULL;
}

static void report(Run* run, const File* unit, Diagnostic where, const char* message) {
  add_finding(
      &run->findings, RULE_DOES_NOT_COMPILE, where.file ? where.file : unit, where.offset,
      format("hipcc: %s%s", message,
             where.file && where.file != unit ? format(" (compiling %s)", unit->path) : ""));
}

// An error in a library's header is placed at the first note, or the last include, in the tree.
static void report_failure(Run* run, const File* unit, const Job* job) {
  size_t before = run->findings.count;
  const char* unplaced = NULL;
  const char* last_line = job->failure;
  Diagnostic include = {0};
  for (Slice rest = job->output; rest.size && run->findings.count - before < MOST_ERRORS_A_UNIT;) {
    const char* line = copy_slice(take_until(&rest, '\n'));
    Diagnostic diagnostic;
    if (strstr(line, "error") && !strstr(line, "generated")) last_line = line;
    if (!read_diagnostic(run, line, &diagnostic)) continue;
    if (equal(diagnostic.kind, "error")) {
      if (unplaced) report(run, unit, include, unplaced);
      unplaced = diagnostic.message;
    }
    if (equal(diagnostic.kind, "include")) {
      if (diagnostic.file) include = diagnostic;
    } else if (unplaced && diagnostic.file) {
      report(run, unit, diagnostic, unplaced);
      unplaced = NULL;
    }
  }
  if (unplaced || run->findings.count == before)
    report(run, unit, include, unplaced ? unplaced : last_line);
}

static bool compile_units(Run* run, const char* hipcc, const char* folder, Error* error) {
  Files units = compiled_units(run);
  bool relocatable = needs_relocatable_device_code(run);
  Job* jobs = allocate(units.count * sizeof(Job));
  for (size_t i = 0; i < units.count; i++) {
    Compilation* compilation = NEW(Compilation);
    *compilation =
        (Compilation){folder, units.items[i], command_for(run, hipcc, units.items[i], relocatable)};
    jobs[i].input = compilation;
  }
  Pool pool = {run_compiler, run->options.jobs, COMPILE_SECONDS, "compiling", true};
  if (!run_jobs(&pool, jobs, units.count, error)) return false;
  for (size_t i = 0; i < units.count; i++) {
    bool failed = jobs[i].failure || slice_starts_with(jobs[i].output, "error: cannot run");
    run->facts.files[units.items[i]->index].verification = failed ? "failed" : "compiled";
    if (failed) report_failure(run, units.items[i], &jobs[i]);
  }
  return true;
}

bool verify(Run* run, Error* error) {
  const char* hipcc = find_program("hipcc");
  if (!hipcc) return fail(error, "--verify needs hipcc, which is not on the PATH");
  const char* folder = make_scratch_folder("verify");
  if (!folder) return fail_with_errno(error, "create a folder in", "$TMPDIR");
  Entries entries = {0};
  bool done = lay_out_sources(run, &entries, error) &&
              write_output(&entries, folder, false, error) &&
              compile_units(run, resolved_path(hipcc), folder, error);
  remove_scratch_folder();
  settle_findings(&run->findings);
  return done;
}
