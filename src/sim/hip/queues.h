// Streams, and the order in which their commands run. The caller holds the lock.
//
// The GPU runs while the host waits for it, so that one seed gives one run. A thread of our own
// takes over when the host could see the GPU's work without calling HIP, and makes no call.
#pragma once
#include "sim/hip/api.h"
#include "sim/machine/dispatch.h"

typedef struct Command Command;
typedef struct Stream Stream;

// Where a stream will be once all that it has been given is done. All zeros is long past.
typedef struct {
  const Stream* stream;
  uint64_t sequence;
} Mark;

struct Command {
  // Called until it returns true. It frees what the command owns, but not the command.
  bool (*advance)(Command* command);
  uint64_t sequence;
  Command* next;
  _Alignas(16) char details[];
};

struct Stream {
  unsigned flags;
  int priority;
  bool is_destroyed;
  Command* first;
  Command* last;
  uint64_t last_sequence;
  Stream* next_busy;
};

enum { STREAM_NON_BLOCKING = 1 };

// Resolves the null stream and its kin. Returns NULL for a destroyed one.
Stream* stream_for(Stream* handle);
// Declares `stream`, or returns the error from the call.
#define RESOLVE(stream, handle)        \
  Stream* stream = stream_for(handle); \
  if (!(stream)) return answer(hipErrorInvalidHandle)
// The handle that stands for each thread's own stream.
#define PER_THREAD_STREAM ((Stream*)2)

// Copies `details` into a command.
void enqueue(Stream* stream, bool (*advance_command)(Command* command), const void* details,
             size_t size);
#define DETAILS(Type, command) ((Type*)(command)->details)

uint64_t newest_sequence(void);
Mark mark_of(const Stream* stream);
bool is_past(Mark mark);
void wait_for(Mark mark);
// Runs the GPU for a short while.
HipError query(Mark mark);
void finish_all_streams(void);

// A command runs on another thread of the host, or waits for one.
void note_host_commands(int change);
