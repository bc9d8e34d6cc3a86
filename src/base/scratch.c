// A second process owns the folder. It waits on a pipe that the tool and its workers hold open, and
// removes the folder when the last of them lets go, however they end.
#include "base/scratch.h"

#include <fcntl.h>
#include <stdlib.h>
#include <sys/wait.h>
#include <unistd.h>

#include "base/path.h"

static pid_t keeper;
static int lifeline = -1;

static void keep_folder(const char* folder, const int pipe_ends[2]) {
  // Ctrl-C and `timeout` signal the whole process group.
  setsid();
  close(pipe_ends[1]);
  char unused = 0;
  while (read(pipe_ends[0], &unused, 1) > 0) continue;
  _exit(!remove_tree(folder));
}

const char* make_scratch_folder(const char* purpose) {
  const char* temporary = getenv("TMPDIR");
  const char* folder =
      mkdtemp(format("%s/cu2hip-%s-XXXXXX", temporary && *temporary ? temporary : "/tmp", purpose));
  if (!folder) return NULL;
  int pipe_ends[2] = {-1, -1};
  keeper = pipe2(pipe_ends, O_CLOEXEC) == 0 ? fork() : -1;
  if (keeper == 0) keep_folder(folder, pipe_ends);
  if (pipe_ends[0] >= 0) close(pipe_ends[0]);
  lifeline = pipe_ends[1];
  if (keeper > 0) return folder;
  rmdir(folder);
  return NULL;
}

void remove_scratch_folder(void) {
  if (lifeline >= 0) close(lifeline);
  if (keeper > 0) waitpid(keeper, NULL, 0);
  lifeline = -1;
  keeper = 0;
}
