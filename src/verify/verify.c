// The units are compiled in a scratch copy of the output, so --check and --diff can verify too.
#include "verify/verify.h"

#include <stdlib.h>
#include <unistd.h>

#include "base/path.h"
#include "base/scratch.h"
#include "base/workers.h"
#include "output/build_plan.h"
#include "output/layout.h"
#include "output/write.h"
#include "target/gpus.h"
#include "tree/units.h"
#include "verify/compiler_errors.h"

enum { COMPILE_SECONDS = 1800 };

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

static bool compile_units(Run* run, const char* hipcc, const char* folder, Error* error) {
  Files units = compiled_units(&run->tree);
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
    if (failed) report_compiler_errors(run, units.items[i], jobs[i].output, jobs[i].failure);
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
