// With -fgpu-default-stream=per-thread, HIP's headers call these, in which the null stream is the
// thread's own. Those of copies and fills are in copies.c.
#include "sim/hip/queues.h"

#define LIST(...) __VA_ARGS__
#define OWN(stream) ((stream) ? (stream) : PER_THREAD_STREAM)
#define PER_THREAD(name, parameters, arguments) \
  HipError name(LIST parameters);               \
  HIP_CALL HipError name##_spt(LIST parameters) { return name(LIST arguments); }

typedef void HostFunction(void* data);
typedef void Callback(Stream* stream, HipError status, void* data);

PER_THREAD(hipStreamSynchronize, (Stream * stream), (OWN(stream)))
PER_THREAD(hipStreamQuery, (Stream * stream), (OWN(stream)))
PER_THREAD(hipStreamGetFlags, (Stream * stream, unsigned* flags), (OWN(stream), flags))
PER_THREAD(hipStreamGetPriority, (Stream * stream, int* priority), (OWN(stream), priority))
PER_THREAD(hipStreamIsCapturing, (Stream * stream, int* status), (OWN(stream), status))
PER_THREAD(hipStreamBeginCapture, (Stream * stream), (OWN(stream)))
PER_THREAD(hipStreamEndCapture, (Stream * stream, Graph** graph), (OWN(stream), graph))
PER_THREAD(hipGraphLaunch, (const Graph* graph, Stream* stream), (graph, OWN(stream)))
PER_THREAD(hipStreamWaitEvent, (Stream * stream, const void* event), (OWN(stream), event))
PER_THREAD(hipEventRecord, (void* event, Stream* stream), (event, OWN(stream)))
PER_THREAD(hipLaunchHostFunc, (Stream * stream, HostFunction* function, void* data),
           (OWN(stream), function, data))
PER_THREAD(hipStreamAddCallback, (Stream * stream, Callback* callback, void* data, unsigned flags),
           (OWN(stream), callback, data, flags))
PER_THREAD(hipLaunchKernel,
           (const void* function, Dimensions grid, Dimensions block, void** arguments,
            size_t shared_bytes, Stream* stream),
           (function, grid, block, arguments, shared_bytes, OWN(stream)))
PER_THREAD(hipLaunchCooperativeKernel,
           (const void* function, Dimensions grid, Dimensions block, void** arguments,
            unsigned shared_bytes, Stream* stream),
           (function, grid, block, arguments, shared_bytes, OWN(stream)))
