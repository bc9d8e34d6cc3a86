#include "simulate/build_steps.h"

#include "base/path.h"
#include "tree/units.h"

#define FLAGS "-O2 -g"

bool is_cmake_project(const Tree* tree) {
  const File* build = own_build_file(tree);
  return build && build->kind == FILE_CMAKE;
}

// It is simulated too, because a build may run what it has linked, to list or to run tests.
static Command build_step(const Toolchain* toolchain, const char* workspace, const char* program) {
  Command step = simulated_command(toolchain, workspace, OUTPUT_MERGED);
  ADD_WORDS(step.words, program);
  // A make that started the tool must not hand its variables to this build.
  ADD_WORDS(step.environment, "MAKEFLAGS", "MFLAGS", "MAKELEVEL");
  return step;
}

static void plan_cmake(const Options* options, const Toolchain* toolchain, const char* workspace,
                       Commands* steps) {
  Command configure = build_step(toolchain, workspace, "cmake");
  ADD_WORDS(configure.words, "-S", ".", "-B", (BUILD_FOLDER), "--no-warn-unused-cli",
            format("-DCMAKE_HIP_ARCHITECTURES=%s", toolchain->gpu),
            "-DCMAKE_BUILD_TYPE=RelWithDebInfo");
  static const char* const languages[] = {"C", "CXX", "HIP"};
  for (size_t i = 0; i < COUNT(languages); i++)
    PUSH(configure.words, format("-DCMAKE_%s_FLAGS_RELWITHDEBINFO=" FLAGS, languages[i]));
  EACH(option, options->build_options) PUSH(configure.words, *option);
  PUSH(*steps, configure);
  Command build = build_step(toolchain, workspace, "cmake");
  ADD_WORDS(build.words, "--build", (BUILD_FOLDER), "--parallel", format("%u", options->jobs));
  PUSH(*steps, build);
}

static void plan_make(const Options* options, const Tree* tree, const Toolchain* toolchain,
                      const char* workspace, Commands* steps) {
  Command make = build_step(toolchain, workspace, "make");
  PUSH(make.words, format("-j%u", options->jobs));
  if (own_build_file(tree)) {
    PUSH(make.words, format("HIP_ARCHITECTURES=%s", toolchain->gpu));
    // clang itself then replaces the -O level and adds -g, whatever the makefile calls its flags.
    PUSH(make.environment, "CCC_OVERRIDE_OPTIONS=# O2 +-g");
  } else {
    ADD_WORDS(make.words, "-f", (SUPPORT_FOLDER "/Makefile"), "HIPCC=hipcc", ("FLAGS=" FLAGS),
              format("ARCH=%s", toolchain->gpu));
  }
  EACH(option, options->build_options) PUSH(make.words, *option);
  PUSH(*steps, make);
}

bool plan_build(const Options* options, const Tree* tree, const Toolchain* toolchain,
                const char* workspace, Commands* steps, Error* error) {
  if (!own_build_file(tree) && !compiled_units(tree).count)
    return fail(error, format("--simulate found no unit to build in '%s'", options->path));
  bool uses_cmake = is_cmake_project(tree);
  const char* builder = uses_cmake ? "cmake" : "make";
  if (!find_program(builder))
    return fail(error, format("--simulate needs %s, which is not on the PATH", builder));
  if (uses_cmake) {
    plan_cmake(options, toolchain, workspace, steps);
  } else {
    plan_make(options, tree, toolchain, workspace, steps);
  }
  return true;
}
