// Graphs that are captured from streams. A launch repeats the commands one after another, in the
// order of their capture, which is one that the graph allows.
#include <stdlib.h>

#include "sim/hip/lock.h"
#include "sim/hip/queues.h"

static Command* copy_of(const Command* command) {
  return memcpy(zeroed(command->size), command, command->size);
}

static void clear(CommandList* list) {
  while (list->first) {
    Command* command = list->first;
    list->first = command->next;
    free(command);
  }
}

static void replace_commands(Graph* graph, const Graph* from) {
  clear(&graph->commands);
  for (const Command* command = from->commands.first; command; command = command->next) {
    append_command(&graph->commands, copy_of(command));
  }
}

HIP_CALL HipError hipStreamBeginCapture(Stream* handle) {
  LOCKED;
  RESOLVE(stream, handle);
  if (stream == stream_for(NULL)) return answer(hipErrorStreamCaptureUnsupported);
  if (capture_of(stream)) return answer(hipErrorIllegalState);
  stream->capture = NEW(Graph);
  stream->capture->origin = stream;
  return answer(hipSuccess);
}

HIP_CALL HipError hipStreamEndCapture(Stream* handle, Graph** graph) {
  LOCKED;
  RESOLVE(stream, handle);
  if (!capture_of(stream)) return answer(hipErrorIllegalState);
  if (stream->capture->origin != stream) return answer(hipErrorStreamCaptureUnmatched);
  stream->capture->origin = NULL;
  return GIVE(graph, stream->capture);
}

HIP_CALL HipError hipStreamIsCapturing(Stream* handle, int* status) {
  LOCKED;
  RESOLVE(stream, handle);
  return GIVE(status, capture_of(stream) != NULL);
}

HIP_CALL HipError hipStreamGetCaptureInfo(Stream* handle, int* status, uint64_t* number) {
  LOCKED;
  RESOLVE(stream, handle);
  if (number) *number = address_of(capture_of(stream));
  return hipStreamIsCapturing(handle, status);
}

HIP_CALL HipError hipStreamGetCaptureInfo_v2(Stream* handle, int* status, uint64_t* number,
                                             Graph** graph, const void* nodes, const void* count) {
  LOCKED;
  RESOLVE(stream, handle);
  if (capture_of(stream) && (nodes || count))
    stop(STATUS_UNSUPPORTED, "not simulated: a graph's nodes");
  if (graph) *graph = capture_of(stream);
  return hipStreamGetCaptureInfo(handle, status, number);
}

HIP_CALL HipError hipGraphClone(Graph** clone, const Graph* graph) {
  LOCKED;
  if (!clone || !graph) return answer(hipErrorInvalidValue);
  *clone = NEW(Graph);
  replace_commands(*clone, graph);
  return answer(hipSuccess);
}

HIP_CALL HipError hipGraphInstantiate(Graph** executable, const Graph* graph) {
  return hipGraphClone(executable, graph);
}

HIP_CALL HipError hipGraphInstantiateWithFlags(Graph** executable, const Graph* graph) {
  return hipGraphClone(executable, graph);
}

HIP_CALL HipError hipGraphExecUpdate(Graph* executable, const Graph* graph, void** culprit,
                                     int* result) {
  enum { UPDATED = 0, SHAPE_CHANGED = 2 };
  LOCKED;
  if (!executable || !graph || !culprit || !result) return answer(hipErrorInvalidValue);
  const Command* old = executable->commands.first;
  const Command* changed = graph->commands.first;
  for (; old && changed && old->advance == changed->advance; old = old->next)
    changed = changed->next;
  *culprit = NULL;
  *result = old || changed ? SHAPE_CHANGED : UPDATED;
  if (*result == SHAPE_CHANGED) return answer(hipErrorGraphExecUpdateFailure);
  replace_commands(executable, graph);
  return answer(hipSuccess);
}

HIP_CALL HipError hipGraphLaunch(const Graph* executable, Stream* handle) {
  LOCKED;
  RESOLVE(stream, handle);
  if (!executable) return answer(hipErrorInvalidValue);
  for (const Command* command = executable->commands.first; command; command = command->next) {
    enqueue(stream, copy_of(command));
  }
  return answer(hipSuccess);
}

HIP_CALL HipError hipGraphUpload(const Graph* executable) {
  return answer(executable ? hipSuccess : hipErrorInvalidValue);
}

// The record stays, because streams and events refer to it.
HIP_CALL HipError hipGraphDestroy(Graph* graph) {
  LOCKED;
  if (graph) clear(&graph->commands);
  return answer(graph ? hipSuccess : hipErrorInvalidValue);
}

HIP_CALL HipError hipGraphExecDestroy(Graph* executable) { return hipGraphDestroy(executable); }
