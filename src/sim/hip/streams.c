// Streams, and host functions in them.
#include <pthread.h>
#include <stdlib.h>

#include "sim/hip/lock.h"
#include "sim/hip/queues.h"

HIP_CALL HipError hipStreamCreateWithPriority(Stream** handle, unsigned flags, int priority) {
  if (!handle || flags > STREAM_NON_BLOCKING) return answer(hipErrorInvalidValue);
  *handle = NEW(Stream);
  **handle = (Stream){.flags = flags, .priority = priority > 0 ? 1 : -(priority < 0)};
  return answer(hipSuccess);
}

HIP_CALL HipError hipStreamCreateWithFlags(Stream** handle, unsigned flags) {
  return hipStreamCreateWithPriority(handle, flags, 0);
}

HIP_CALL HipError hipStreamCreate(Stream** handle) { return hipStreamCreateWithFlags(handle, 0); }

// The record stays, because events and commands refer to it.
HIP_CALL HipError hipStreamDestroy(Stream* handle) {
  LOCKED;
  if (!handle || stream_for(handle) != handle) return answer(hipErrorInvalidHandle);
  handle->is_destroyed = true;
  return answer(hipSuccess);
}

static bool do_nothing(Command* command) { return command != NULL; }

// The null stream is done only when the blocking streams are, which a command in it waits for.
static Mark end_of(Stream* stream) {
  static Mark barrier;
  if (stream != stream_for(NULL)) return mark_of(stream);
  if (is_past(barrier) || barrier.sequence != newest_sequence()) {
    enqueue(stream, new_command(do_nothing, NULL, 0));
    barrier = mark_of(stream);
  }
  return barrier;
}

HIP_CALL HipError hipStreamSynchronize(Stream* handle) {
  LOCKED;
  RESOLVE(stream, handle);
  if (capture_of(stream)) return answer(hipErrorStreamCaptureUnsupported);
  wait_for(end_of(stream));
  return answer(hipSuccess);
}

HIP_CALL HipError hipStreamQuery(Stream* handle) {
  LOCKED;
  RESOLVE(stream, handle);
  return answer(capture_of(stream) ? hipErrorStreamCaptureUnsupported : query(end_of(stream)));
}

HIP_CALL HipError hipDeviceSynchronize(void) {
  LOCKED;
  finish_all_streams();
  return answer(hipSuccess);
}

HIP_CALL HipError hipStreamGetFlags(Stream* handle, unsigned* flags) {
  RESOLVE(stream, handle);
  return GIVE(flags, stream->flags);
}

HIP_CALL HipError hipStreamGetPriority(Stream* handle, int* priority) {
  RESOLVE(stream, handle);
  return GIVE(priority, stream->priority);
}

HIP_CALL int hipGetStreamDeviceId(Stream* handle) { return stream_for(handle) ? 0 : -1; }

HIP_CALL HipError hipStreamGetDevice(Stream* handle, int* device) {
  return stream_for(handle) ? GIVE(device, 0) : answer(hipErrorInvalidHandle);
}

HIP_CALL HipError hipDeviceGetStreamPriorityRange(int* least, int* greatest) {
  if (least) *least = 1;
  if (greatest) *greatest = -1;
  return answer(hipSuccess);
}

typedef struct {
  void (*function)(void* data);
  void (*callback)(Stream* handle, HipError status, void* data);
  Stream* handle;
  void* data;
  bool has_started;
  pthread_t thread;
} HostCall;

static void* call_host_function(void* details) {
  const HostCall* call = details;
  if (call->function) {
    call->function(call->data);
  } else {
    call->callback(call->handle, hipSuccess, call->data);
  }
  return NULL;
}

// It has a thread of its own, since it may wait for the program or for another stream. The GPU
// stands still for a moment first, so that the time that a short one takes changes nothing.
static bool advance_host_call(Command* command) {
  enum { MOMENT = 100000000, SECOND = 1000000000 };
  HostCall* call = DETAILS(HostCall, command);
  struct timespec limit = {0};
  if (!call->has_started) {
    int failure = pthread_create(&call->thread, NULL, call_host_function, call);
    if (failure) stop(STATUS_UNSUPPORTED, "cannot start a thread: %s", strerror(failure));
    call->has_started = true;
    clock_gettime(CLOCK_REALTIME, &limit);
    limit.tv_sec += (limit.tv_nsec + MOMENT) / SECOND;
    limit.tv_nsec = (limit.tv_nsec + MOMENT) % SECOND;
  }
  return !pthread_timedjoin_np(call->thread, NULL, &limit);
}

static HipError enqueue_host_call(HostCall call) {
  LOCKED;
  RESOLVE(stream, call.handle);
  if (!call.function && !call.callback) return answer(hipErrorInvalidValue);
  Command* command = new_command(advance_host_call, &call, sizeof call);
  command->runs_host_code = true;
  enqueue(stream, command);
  return answer(hipSuccess);
}

HIP_CALL HipError hipLaunchHostFunc(Stream* handle, void (*function)(void*), void* data) {
  return enqueue_host_call((HostCall){.function = function, .handle = handle, .data = data});
}

HIP_CALL HipError hipStreamAddCallback(Stream* handle, void (*callback)(Stream*, HipError, void*),
                                       void* data, unsigned flags) {
  if (flags) return answer(hipErrorInvalidValue);
  return enqueue_host_call((HostCall){.callback = callback, .handle = handle, .data = data});
}
