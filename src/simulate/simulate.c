#include "simulate/simulate.h"

#include <stdio.h>

#include "base/escape.h"
#include "base/json.h"
#include "base/path.h"
#include "output/layout.h"
#include "simulate/build_steps.h"
#include "simulate/workspace.h"

// The simulator's own exit statuses.
enum { STATUS_HANG = 120, STATUS_FAULT = 121, STATUS_NOT_SIMULATED = 122 };

typedef struct {
  const Toolchain* toolchain;
  const char* workspace;
  OutputRoute route;  // of the tests and programs
  Slice build_output;
  bool launched_kernels;  // in the last command
  bool passed;
  Error* error;
} Simulation;

static void say(const char* text) { (void)fputs(text, stderr); }

static const char* from_here(const char* path) {
  const char* below = path_below(resolved_path("."), path);
  return below && *below ? below : path;
}

// For the user to paste. The tool itself runs no shell.
static const char* command_line(const Command* command) {
  Buffer text = {0};
  append_format(&text, "(cd %s &&", shell_word(from_here(command->folder)));
  EACH(word, command->words) append_format(&text, " %s", shell_word(*word));
  return printable(format("%s)", text.data));
}

// ctest may expect a test to fail or judge it by its output, and make may ignore a status, so the
// simulator's verdicts on every process are read from its statistics. One line for each.
static bool run_simulated(Simulation* simulation, const Command* command, Outcome* outcome,
                          Buffer* verdicts) {
  const char* path = join_path(simulation->workspace, SUPPORT_FOLDER "/stats.json");
  Command recorded = *command;
  recorded.words = (Strings){0};
  ADD_WORDS(recorded.words, command->words.items[0], "--stats", path);
  for (size_t i = 1; i < command->words.count; i++) PUSH(recorded.words, command->words.items[i]);
  json_t* stats = run_command(&recorded, outcome, simulation->error)
                      ? read_json_file(path, simulation->error)
                      : NULL;
  if (!stats) return false;
  EACH_JSON(verdict, json_object_get(stats, "verdicts")) {
    append_format(verdicts, "  %s: %s\n", printable(text_member(verdict, "program")),
                  printable(text_member(verdict, "message")));
  }
  simulation->launched_kernels = json_array_size(json_object_get(stats, "kernels")) > 0;
  json_decref(stats);
  return true;
}

static bool build(Simulation* simulation, const Commands* steps, bool* built) {
  const char* gpu = simulation->toolchain->gpu;
  say(format("Building for %s in %s\n", gpu, printable(from_here(simulation->workspace))));
  EACH(step, *steps) {
    Outcome outcome;
    Buffer verdicts = {0};
    if (!run_simulated(simulation, step, &outcome, &verdicts)) return false;
    simulation->build_output = outcome.output;
    if (!outcome.status && !verdicts.size) continue;
    say(format("%.*sSimulated nothing: the build for %s failed.\n%s  %s\n",
               SLICE_ARGS(outcome.output), gpu, buffer_text(&verdicts), command_line(step)));
    return true;
  }
  *built = true;
  return true;
}

static Command ctest_command(const Simulation* simulation, OutputRoute route, const char* option) {
  Command ctest = simulated_command(simulation->toolchain,
                                    join_path(simulation->workspace, BUILD_FOLDER), route);
  ADD_WORDS(ctest.words, "ctest", option);
  return ctest;
}

static bool count_tests(const Simulation* simulation, size_t* count) {
  Command list = ctest_command(simulation, OUTPUT_APART, "--show-only=json-v1");
  Outcome outcome;
  if (!run_command(&list, &outcome, simulation->error)) return false;
  json_t* listing = json_loadb(outcome.output.data, outcome.output.size, 0, NULL);
  *count = json_array_size(json_object_get(listing, "tests"));
  json_decref(listing);
  return !outcome.status ||
         fail(simulation->error, format("ctest cannot list the tests in '%s': %s", list.folder,
                                        copy_slice(trim(outcome.errors))));
}

static bool run_suite(Simulation* simulation) {
  Command ctest = ctest_command(simulation, simulation->route, "--output-on-failure");
  Outcome outcome;
  Buffer verdicts = {0};
  if (!run_simulated(simulation, &ctest, &outcome, &verdicts)) return false;
  simulation->passed = !outcome.status && !verdicts.size;
  say(format("Simulated on %s: the ctest suite %s.\n", simulation->toolchain->gpu,
             simulation->passed ? "passed" : "failed"));
  if (!simulation->passed) say(format("%s  %s\n", buffer_text(&verdicts), command_line(&ctest)));
  return true;
}

static const char* describe_failure(const Outcome* outcome) {
  if (outcome->signal) return format("crashed (%s)", strsignal(outcome->signal));
  switch (outcome->status) {
    case STATUS_HANG: return "hangs";
    case STATUS_FAULT: return "has a fault in a kernel";
    case STATUS_NOT_SIMULATED: return "uses something that is not simulated";
    default: return format("exited with status %d", outcome->status);
  }
}

// A makefile's program runs in its own folder, and the others at the top of the tree.
static Command program_command(const Simulation* simulation, const char* program) {
  const char* folder = path_below(BUILD_FOLDER, program) ? "" : parent_folder(program);
  Command command = simulated_command(simulation->toolchain,
                                      join_path(simulation->workspace, folder), simulation->route);
  PUSH(command.words, format("./%s", path_below(folder, program)));
  return command;
}

static bool run_programs(Simulation* simulation) {
  Strings programs = {0};
  if (!find_built_programs(simulation->workspace, &programs, simulation->error)) return false;
  if (!programs.count) {
    say("Simulated nothing: the build passed, but made no program and no ctest test.\n");
    return true;
  }
  Buffer failures = {0};
  size_t passed = 0;
  EACH(program, programs) {
    const char* built = path_below(BUILD_FOLDER, *program);
    const char* name = printable(built ? built : *program);
    Command command = program_command(simulation, *program);
    Outcome outcome;
    say(format("Running %s\n", name));
    Buffer verdicts = {0};
    if (!run_simulated(simulation, &command, &outcome, &verdicts)) return false;
    passed += !outcome.status && !verdicts.size;
    if (outcome.status) {
      append_format(&failures, "  %s %s: %s\n", name, describe_failure(&outcome),
                    command_line(&command));
    } else {
      append(&failures, buffer_text(&verdicts));
    }
  }
  simulation->passed = passed == programs.count;
  say(format("Simulated on %s: %zu of %zu program%s passed.\n%s", simulation->toolchain->gpu,
             passed, programs.count, programs.count == 1 ? "" : "s", buffer_text(&failures)));
  return true;
}

bool simulate(const Product* product, const Toolchain* toolchain, bool* passed, Error* error) {
  // In the other formats, standard output is the report and nothing else.
  OutputRoute route = product->options->format == FORMAT_TEXT ? OUTPUT_SHOWN : OUTPUT_TO_ERRORS;
  Simulation simulation = {.toolchain = toolchain, .route = route, .error = error};
  Commands steps = {0};
  bool built = false;
  size_t tests = 0;
  bool done =
      make_workspace(product, toolchain->gpu, &simulation.workspace, error) &&
      plan_build(product->options, product->tree, toolchain, simulation.workspace, &steps, error) &&
      build(&simulation, &steps, &built);
  // As with `make check`, whose programs may need arguments that only the makefile knows.
  bool ran_own_tests = built && simulation.launched_kernels &&
                       product->options->build_options.count && !is_cmake_project(product->tree);
  if (done && ran_own_tests) {
    simulation.passed = true;
    say(format("%.*sSimulated on %s: the makefile's own runs passed.\n",
               SLICE_ARGS(simulation.build_output), toolchain->gpu));
  } else if (done && built) {
    done = (!is_cmake_project(product->tree) || count_tests(&simulation, &tests)) &&
           (tests ? run_suite(&simulation) : run_programs(&simulation));
  }
  *passed = simulation.passed;
  return done;
}
