#include "sim/hip/queues.h"

#include <pthread.h>
#include <signal.h>
#include <stdlib.h>
#include <sys/stat.h>
#include <time.h>

#include "sim/common/settings.h"
#include "sim/hip/lock.h"
#include "sim/machine/hang.h"
#include "sim/machine/scheduler.h"

enum {
  MOST_PENDING = 4096,
  INSTRUCTIONS_PER_QUERY = 20000,
  FIRST_DELAY = 50000,  // microseconds without a call, before our thread takes over
  SHORTEST_DELAY = 200,
  PAUSE = 200,
};

static Stream null_stream;
static Stream* busy_streams;
static uint64_t last_sequence;
static size_t pending;
static int host_commands;
static uint64_t calls;  // that gave the GPU work or time
static unsigned waiting_threads;
static bool has_own_thread;
static bool is_confirming_hang;

Stream* stream_for(Stream* handle) {
  static _Thread_local Stream* own;
  if (handle == PER_THREAD_STREAM) return own ? own : (own = NEW(Stream));
  if (address_of(handle) < address_of(PER_THREAD_STREAM)) return &null_stream;
  return handle->is_destroyed ? NULL : handle;
}

// The null stream and the blocking streams wait for each other's earlier commands.
static bool may_advance(const Stream* stream) {
  for (const Stream* other = busy_streams; other; other = other->next_busy) {
    bool are_ordered = (stream == &null_stream || other == &null_stream) &&
                       !((stream->flags | other->flags) & STREAM_NON_BLOCKING);
    if (are_ordered && other->commands.first &&
        other->commands.first->sequence < stream->commands.first->sequence)
      return false;
  }
  return true;
}

static bool advance_streams(void) {
  size_t pending_before = pending;
  for (Stream** link = &busy_streams; *link;) {
    Stream* stream = *link;
    while (stream->commands.first && may_advance(stream) &&
           stream->commands.first->advance(stream->commands.first)) {
      Command* done = stream->commands.first;
      stream->commands.first = done->next;
      host_commands -= done->runs_host_code;
      free(done);
      pending--;
    }
    if (stream->commands.first) {
      link = &stream->next_busy;
    } else {
      *link = stream->next_busy;
    }
  }
  return pending != pending_before;
}

static double seconds_now(void) {
  struct timespec now;
  clock_gettime(CLOCK_MONOTONIC, &now);
  return (double)now.tv_sec + (double)now.tv_nsec / 1e9;
}

// The folder has two links, and one for each thread.
static bool host_is_free(void) {
  struct stat threads;
  return stat("/proc/self/task", &threads) ||
         threads.st_nlink > 2 + waiting_threads + has_own_thread;
}

// The host may release a kernel, through shared memory or with more work, so it gets some time.
static void consider_hang(Outlook outlook) {
  static double stalled_since;
  if (outlook != OUTLOOK_HUNG && outlook != OUTLOOK_GIVEN_UP) {
    stalled_since = 0;
    mention_slow_kernels(running_dispatches());
    return;
  }
  bool is_free = host_is_free() || (!settings()->patience && host_shares_memory());
  // The host may have written to shared memory just before it began to wait.
  if (!is_free && host_shares_memory() && !is_confirming_hang) {
    is_confirming_hang = true;
    note_progress();
    return;
  }
  if (!is_free) stop_at_hang(running_dispatches(), outlook, false);
  is_confirming_hang = false;
  if (stalled_since == 0) stalled_since = seconds_now();
  uint64_t patience = settings()->patience;
  if (patience && seconds_now() - stalled_since > (double)patience) {
    stop_at_hang(running_dispatches(), outlook, true);
  }
}

static void step(void) {
  if (advance_streams()) {
    is_confirming_hang = false;
    note_progress();
  } else if (running_dispatches()) {
    consider_hang(run_round());
  }
  share_lock(host_commands && !running_dispatches() ? PAUSE : 0);
}

static bool host_may_be_watching(void) {
  return pending && !waiting_threads && (host_commands || host_shares_memory());
}

// The delay shrinks each time, because a host that polled once will poll again.
static void* run_for_a_silent_host(void* unused) {
  LOCKED;
  for (unsigned delay = FIRST_DELAY;;) {
    uint64_t calls_before = calls;
    share_lock(host_may_be_watching() ? delay : (unsigned)larger(delay, FIRST_DELAY / 10));
    if (calls != calls_before || !host_may_be_watching()) continue;
    delay = (unsigned)larger(delay * 3 / 4, SHORTEST_DELAY);
    while (calls == calls_before && host_may_be_watching()) step();
  }
  return unused;
}

static void start_own_thread(void) {
  sigset_t all;
  sigset_t programs;
  sigfillset(&all);
  pthread_sigmask(SIG_SETMASK, &all, &programs);
  pthread_t thread;
  int failure = pthread_create(&thread, NULL, run_for_a_silent_host, NULL);
  if (failure) stop(STATUS_UNSUPPORTED, "cannot start a thread: %s", strerror(failure));
  pthread_sigmask(SIG_SETMASK, &programs, NULL);
  has_own_thread = true;
}

Command* new_command(bool (*advance)(Command* command), const void* details, size_t size) {
  Command* command = zeroed(sizeof(Command) + size);
  command->advance = advance;
  command->size = sizeof(Command) + size;
  if (details) memcpy(command->details, details, size);
  return command;
}

void append_command(CommandList* list, Command* command) {
  command->next = NULL;
  *(list->first ? &list->last->next : &list->first) = command;
  list->last = command;
}

void enqueue(Stream* stream, Command* command) {
  if (capture_of(stream)) {
    append_command(&stream->capture->commands, command);
    return;
  }
  if (!stream->commands.first) {
    Stream** end = &busy_streams;
    while (*end) end = &(*end)->next_busy;
    *end = stream;
    stream->next_busy = NULL;
  }
  command->sequence = stream->last_sequence = ++last_sequence;
  append_command(&stream->commands, command);
  host_commands += command->runs_host_code;
  pending++;
  calls++;
  if (!has_own_thread && (host_commands || host_shares_memory())) start_own_thread();
  while (pending > MOST_PENDING) step();
}

uint64_t newest_sequence(void) { return last_sequence; }

Mark mark_of(const Stream* stream) { return (Mark){stream, stream->last_sequence}; }

bool is_past(Mark mark) {
  return !mark.stream || !mark.stream->commands.first ||
         mark.stream->commands.first->sequence > mark.sequence;
}

void wait_for(Mark mark) {
  is_confirming_hang = false;
  waiting_threads++;
  while (!is_past(mark)) step();
  waiting_threads--;
  calls++;
}

HipError query(Mark mark) {
  uint64_t enough = activity.executed + INSTRUCTIONS_PER_QUERY;
  for (unsigned tries = 0; !is_past(mark) && activity.executed < enough && tries < 64; tries++) {
    step();
  }
  calls++;
  return is_past(mark) ? hipSuccess : hipErrorNotReady;
}

static Mark unfinished_up_to(uint64_t sequence) {
  for (const Stream* stream = busy_streams; stream; stream = stream->next_busy) {
    if (stream->commands.first->sequence <= sequence) return (Mark){stream, sequence};
  }
  return (Mark){0};
}

void finish_all_streams(void) {
  uint64_t sequence = last_sequence;
  for (Mark mark; (mark = unfinished_up_to(sequence)).stream;) wait_for(mark);
}
