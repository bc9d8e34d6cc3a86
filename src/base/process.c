#include "base/process.h"

#include <fcntl.h>
#include <signal.h>
#include <spawn.h>
#include <stdio.h>
#include <sys/mman.h>
#include <sys/stat.h>
#include <sys/wait.h>
#include <unistd.h>

enum { SIGNALLED = 128 };

void add_words(Strings* strings, const char* const* words) {
  for (; *words; words++) PUSH(*strings, *words);
}

static Slice variable_name(const char* setting) { return (Slice){setting, strcspn(setting, "=")}; }

static Strings environment_with(const Strings* changes) {
  Strings settings = {0};
  for (char** setting = environ; *setting; setting++) {
    bool is_changed = false;
    EACH(change, *changes)
      is_changed |= slices_equal(variable_name(*change), variable_name(*setting));
    if (!is_changed) PUSH(settings, *setting);
  }
  EACH(change, *changes) {
    if (strchr(*change, '=')) PUSH(settings, *change);
  }
  PUSH(settings, NULL);
  return settings;
}

// Returns 0, or the number of the error.
static int spawn(const Command* command, int output, int errors, pid_t* process) {
  Strings words = {0};
  EACH(word, command->words) PUSH(words, *word);
  PUSH(words, NULL);
  posix_spawn_file_actions_t actions;
  int cause = posix_spawn_file_actions_init(&actions);
  if (cause) return cause;
  posix_spawn_file_actions_addopen(&actions, STDIN_FILENO, "/dev/null", O_RDONLY, 0);
  posix_spawn_file_actions_adddup2(&actions, output, STDOUT_FILENO);
  posix_spawn_file_actions_adddup2(&actions, errors, STDERR_FILENO);
  if (command->folder) posix_spawn_file_actions_addchdir_np(&actions, command->folder);
  cause = posix_spawnp(process, words.items[0], &actions, NULL, (char* const*)words.items,
                       (char* const*)environment_with(&command->environment).items);
  posix_spawn_file_actions_destroy(&actions);
  return cause;
}

static bool run_into(const Command* command, int output, int errors, Outcome* outcome) {
  pid_t process = 0;
  int status = 0;
  // If it was ignored, as some callers leave it, there would be no status to wait for.
  (void)signal(SIGCHLD, SIG_DFL);
  (void)fflush(NULL);
  errno = spawn(command, output, errors, &process);
  if (errno || TEMP_FAILURE_RETRY(waitpid(process, &status, 0)) < 0) return false;
  outcome->signal = WIFSIGNALED(status) ? WTERMSIG(status) : 0;
  outcome->status = outcome->signal ? SIGNALLED + outcome->signal : WEXITSTATUS(status);
  return true;
}

Slice take_memory_file(int descriptor) {
  struct stat status;
  if (descriptor < 0 || fstat(descriptor, &status) != 0) return slice_of("");
  char* text = allocate((size_t)status.st_size + 1);
  ssize_t size = pread(descriptor, text, (size_t)status.st_size, 0);
  close(descriptor);
  return (Slice){text, size > 0 ? (size_t)size : 0};
}

bool run_command(const Command* command, Outcome* outcome, Error* error) {
  // Unlike a pipe, a file in memory never fills up.
  int output = memfd_create("output", MFD_CLOEXEC);
  int errors = memfd_create("errors", MFD_CLOEXEC);
  const int routes[][2] = {[OUTPUT_APART] = {output, errors},
                           [OUTPUT_MERGED] = {output, output},
                           [OUTPUT_SHOWN] = {STDOUT_FILENO, STDERR_FILENO},
                           [OUTPUT_TO_ERRORS] = {STDERR_FILENO, STDERR_FILENO}};
  const int* route = routes[command->route];
  bool ran = output >= 0 && errors >= 0 && run_into(command, route[0], route[1], outcome);
  if (!ran) fail_with_errno(error, "run", command->words.items[0]);
  outcome->output = take_memory_file(output);
  outcome->errors = take_memory_file(errors);
  return ran;
}
