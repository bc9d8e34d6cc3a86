// Events. Their time is the simulated clock's, which counts instructions.
#include "sim/hip/lock.h"
#include "sim/hip/queues.h"

enum { EVENT_DISABLE_TIMING = 2 };

// The record outlives hipEventDestroy, because a command may still refer to it.
typedef struct {
  unsigned flags;
  bool is_destroyed;
  Mark mark;
  Graph* capture;  // that its stream was in when it was recorded
  uint64_t cycle;
} Event;

static bool is_valid(const Event* event) { return event && !event->is_destroyed; }

HIP_CALL HipError hipEventCreateWithFlags(Event** event, unsigned flags) {
  if (!event) return answer(hipErrorInvalidValue);
  *event = NEW(Event);
  (*event)->flags = flags;
  return answer(hipSuccess);
}

HIP_CALL HipError hipEventCreate(Event** event) { return hipEventCreateWithFlags(event, 0); }

HIP_CALL HipError hipEventDestroy(Event* event) {
  if (!is_valid(event)) return answer(hipErrorInvalidHandle);
  event->is_destroyed = true;
  return answer(hipSuccess);
}

// Time passes between any two, because programs divide by it.
static bool take_time(Command* command) {
  activity.idle_cycles += CYCLES_PER_MICROSECOND;
  (*DETAILS(Event*, command))->cycle = current_cycle();
  return true;
}

HIP_CALL HipError hipEventRecord(Event* event, Stream* handle) {
  LOCKED;
  RESOLVE(stream, handle);
  if (!is_valid(event)) return answer(hipErrorInvalidHandle);
  event->capture = capture_of(stream);
  if (event->capture) return answer(hipSuccess);
  enqueue(stream, new_command(take_time, (const void*)&event, sizeof(Event*)));
  event->mark = mark_of(stream);
  return answer(hipSuccess);
}

HIP_CALL HipError hipEventRecordWithFlags(Event* event, Stream* handle) {
  return hipEventRecord(event, handle);
}

HIP_CALL HipError hipEventSynchronize(const Event* event) {
  LOCKED;
  if (!is_valid(event)) return answer(hipErrorInvalidHandle);
  wait_for(event->mark);
  return answer(hipSuccess);
}

HIP_CALL HipError hipEventQuery(const Event* event) {
  LOCKED;
  return answer(is_valid(event) ? query(event->mark) : hipErrorInvalidHandle);
}

static bool has_time(const Event* event) {
  return is_valid(event) && event->mark.stream && !(event->flags & EVENT_DISABLE_TIMING);
}

HIP_CALL HipError hipEventElapsedTime(float* milliseconds, const Event* start, const Event* end) {
  LOCKED;
  if (!has_time(start) || !has_time(end)) return answer(hipErrorInvalidHandle);
  if (query(start->mark) || query(end->mark)) return answer(hipErrorNotReady);
  return GIVE(milliseconds,
              (float)(int64_t)(end->cycle - start->cycle) / (1000 * CYCLES_PER_MICROSECOND));
}

static bool wait_for_mark(Command* command) { return is_past(*DETAILS(Mark, command)); }

HIP_CALL HipError hipStreamWaitEvent(Stream* handle, const Event* event) {
  LOCKED;
  RESOLVE(stream, handle);
  if (!is_valid(event)) return answer(hipErrorInvalidHandle);
  if (event->capture && event->capture->origin) {
    stream->capture = event->capture;
  } else {
    enqueue(stream, new_command(wait_for_mark, &event->mark, sizeof event->mark));
  }
  return answer(hipSuccess);
}
