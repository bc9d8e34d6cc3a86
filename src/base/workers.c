#include "base/workers.h"

#include <signal.h>
#include <stdio.h>
#include <stdlib.h>
#include <sys/mman.h>
#include <sys/prctl.h>
#include <sys/resource.h>
#include <sys/wait.h>
#include <unistd.h>

#include "base/path.h"
#include "base/process.h"

typedef struct {
  pid_t process;  // 0 if the slot is free
  int output;     // a file in memory; unlike a pipe, it never fills up
  Job* job;
} Slot;

static void work_and_exit(const Pool* pool, const Slot* slot) {
  prctl(PR_SET_PDEATHSIG, SIGKILL);
  setrlimit(RLIMIT_CORE, &(struct rlimit){0, 0});
  (void)signal(SIGALRM, SIG_DFL);
  alarm(pool->seconds);
  if (pool->captures &&
      (dup2(slot->output, STDOUT_FILENO) < 0 || dup2(slot->output, STDERR_FILENO) < 0))
    _exit(1);
  _exit(write_all(slot->output, pool->work(slot->job->input)) ? 0 : 1);
}

static bool start(const Pool* pool, Slot* slot, Job* job, Error* error) {
  *slot = (Slot){.job = job, .output = memfd_create("worker", MFD_CLOEXEC)};
  if (slot->output >= 0) slot->process = fork();
  if (slot->output < 0 || slot->process < 0)
    return fail_with_errno(error, "start", "a worker process");
  if (slot->process == 0) work_and_exit(pool, slot);
  return true;
}

static const char* describe_end(const Pool* pool, int status) {
  if (WIFEXITED(status)) {
    return WEXITSTATUS(status) ? format("stopped with status %d", WEXITSTATUS(status)) : NULL;
  }
  if (WTERMSIG(status) == SIGALRM) return format("did not finish in %u seconds", pool->seconds);
  return format("crashed (%s)", strsignal(WTERMSIG(status)));
}

static void finish(const Pool* pool, Slot* slot, int status) {
  slot->job->output = take_memory_file(slot->output);
  slot->job->failure = describe_end(pool, status);
  slot->process = 0;
}

static void show_progress(const Pool* pool, size_t done, size_t count) {
  if (!isatty(STDERR_FILENO)) return;
  (void)fputs(
      done < count ? format("\r%s %zu of %zu\033[K", pool->activity, done + 1, count) : "\r\033[K",
      stderr);
}

bool run_jobs(const Pool* pool, Job* jobs, size_t count, Error* error) {
  Slot* slots = allocate(pool->parallel * sizeof(Slot));
  // If it was ignored, as some callers leave it, wait() would have nothing to return.
  (void)signal(SIGCHLD, SIG_DFL);
  for (size_t started = 0, done = 0; done < count;) {
    for (Slot* slot = slots; slot < slots + pool->parallel && started < count; slot++) {
      for (; started < count && !jobs[started].input; started++) done++;
      if (started < count && !slot->process && !start(pool, slot, &jobs[started++], error))
        return false;
    }
    if (done == started) continue;
    show_progress(pool, done, count);
    int status = 0;
    pid_t process = wait(&status);
    if (process < 0 && errno != EINTR)
      return fail_with_errno(error, "wait for", "a worker process");
    for (Slot* slot = slots; slot < slots + pool->parallel; slot++) {
      if (slot->process != process) continue;
      finish(pool, slot, status);
      done++;
    }
  }
  if (count) show_progress(pool, count, count);
  return true;
}
