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

// It owns nothing until it first advances, so that a graph can copy it.
struct Command {
  bool (*advance)(Command* command);  // called until it returns true
  bool runs_host_code;
  size_t size;  // with its details
  uint64_t sequence;
  Command* next;
  _Alignas(16) char details[];
};

typedef struct {
  Command* first;
  Command* last;
} CommandList;

// While a stream captures, its commands go to this list and do not run.
typedef struct {
  CommandList commands;
  const Stream* origin;  // NULL once the capture has ended
} Graph;

struct Stream {
  unsigned flags;
  int priority;
  bool is_destroyed;
  CommandList commands;
  Graph* capture;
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

static inline Graph* capture_of(const Stream* stream) {
  return stream->capture && stream->capture->origin ? stream->capture : NULL;
}

// `details` may be NULL, for zeros.
Command* new_command(bool (*advance)(Command* command), const void* details, size_t size);
// Each takes over the command.
void append_command(CommandList* list, Command* command);
void enqueue(Stream* stream, Command* command);
#define DETAILS(Type, command) ((Type*)(command)->details)

uint64_t newest_sequence(void);
Mark mark_of(const Stream* stream);
bool is_past(Mark mark);
void wait_for(Mark mark);
// Runs the GPU for a short while.
HipError query(Mark mark);
void finish_all_streams(void);
