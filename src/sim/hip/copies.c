// Copying and filling memory. Each is rows of bytes, and one command.
#include "sim/hip/lock.h"
#include "sim/hip/queues.h"
#include "sim/hip/registry.h"

enum { HOST_TO_HOST, HOST_TO_DEVICE, DEVICE_TO_HOST, DEVICE_TO_DEVICE, BY_ADDRESS };
enum { BYTES_PER_CYCLE = 64 };

typedef struct {
  void* to;
  size_t to_pitch;
  const void* from;  // NULL to fill
  size_t from_pitch;
  size_t width;
  size_t height;
  uint32_t pattern;
  size_t pattern_size;
} Transfer;

static bool make_transfer(Command* command) {
  const Transfer* transfer = DETAILS(Transfer, command);
  for (size_t row = 0; row < transfer->height; row++) {
    char* to = (char*)transfer->to + row * transfer->to_pitch;
    if (transfer->from) {
      memmove(to, (const char*)transfer->from + row * transfer->from_pitch, transfer->width);
    } else if (transfer->pattern_size == 1) {
      memset(to, (int)transfer->pattern, transfer->width);
    } else {
      for (size_t at = 0; at < transfer->width; at += transfer->pattern_size) {
        memcpy(to + at, &transfer->pattern, transfer->pattern_size);
      }
    }
  }
  activity.changes++;
  activity.idle_cycles += transfer->width * transfer->height / BYTES_PER_CYCLE;
  return true;
}

// Memory that HIP does not know is the host's own, unless it is a stray device address.
static bool is_in_bounds(const void* pointer, size_t pitch, const Transfer* transfer) {
  const Allocation* allocation = find_allocation(address_of(pointer));
  if (!allocation) {
    const Allocation* near = nearest_allocation(address_of(pointer));
    return pointer && (!near || near->kind == MEMORY_REGISTERED);
  }
  size_t room = allocation->begin + allocation->size - address_of(pointer);
  return allocation->kind == MEMORY_REGISTERED ||
         (transfer->width <= room && transfer->height - 1 <= (room - transfer->width) / pitch);
}

static HipError enqueue_transfer(Transfer transfer, Stream* handle, bool waits) {
  LOCKED;
  RESOLVE(stream, handle);
  if (!transfer.width || !transfer.height) return answer(hipSuccess);
  bool fills = transfer.pattern_size != 0;
  if (transfer.width > transfer.to_pitch || (!fills && transfer.width > transfer.from_pitch)) {
    return answer(hipErrorInvalidPitchValue);
  }
  const Allocation* target = find_allocation(address_of(transfer.to));
  if (!is_in_bounds(transfer.to, transfer.to_pitch, &transfer) ||
      (fills ? !target : !is_in_bounds(transfer.from, transfer.from_pitch, &transfer))) {
    return answer(hipErrorInvalidValue);
  }
  // As in HIP, a copy to or from pageable memory is done when the call returns.
  waits |= !target || (!fills && !find_allocation(address_of(transfer.from)));
  enqueue(stream, new_command(make_transfer, &transfer, sizeof transfer));
  if (waits && !capture_of(stream)) wait_for(mark_of(stream));
  return answer(hipSuccess);
}

static Transfer copy_of(void* to, const void* from, size_t size) {
  return (Transfer){to, size, from, size, size, 1, 0, 0};
}

static Transfer fill_of(void* to, uint32_t pattern, size_t pattern_size, size_t count) {
  size_t size = count * pattern_size;
  return (Transfer){to, size, NULL, 0, size, 1, pattern, pattern_size};
}

static HipError copy(Transfer transfer, unsigned direction, Stream* stream, bool waits) {
  enum { DEVICE_TO_DEVICE_BY_ENGINE = 1024 };
  if (direction > BY_ADDRESS && direction != DEVICE_TO_DEVICE_BY_ENGINE) {
    return answer(hipErrorInvalidMemcpyDirection);
  }
  return enqueue_transfer(transfer, stream, waits);
}

// A fill of device memory does not wait, but the host may read its own memory at once.
static HipError fill_now(Transfer transfer, Stream* stream) {
  LOCKED;
  const Allocation* target = find_allocation(address_of(transfer.to));
  return enqueue_transfer(transfer, stream, target && is_on_host(target));
}

static HipError copy_symbol(const void* variable, size_t offset, Transfer transfer, bool is_target,
                            Stream* stream, bool waits) {
  LOCKED;
  const Symbol* symbol = variable_for(variable);
  if (!symbol) return answer(hipErrorInvalidSymbol);
  if (offset > symbol->size || transfer.width > symbol->size - offset)
    return answer(hipErrorInvalidValue);
  if (is_target) {
    transfer.to = pointer_to(symbol->address + offset);
  } else {
    transfer.from = pointer_to(symbol->address + offset);
  }
  return enqueue_transfer(transfer, stream, waits);
}

#define LIST(...) __VA_ARGS__
// A call, the one that takes a stream, and their twins for -fgpu-default-stream=per-thread. `work`
// may use `stream` and `waits`.
#define IN_EVERY_FORM(name, parameters, work)                                                     \
  HIP_CALL HipError name(LIST parameters){WITH(NULL, true, work)} HIP_CALL HipError name##_spt(   \
      LIST parameters){WITH(PER_THREAD_STREAM, true,                                              \
                            work)} HIP_CALL HipError name##Async(LIST parameters, Stream* given){ \
      WITH(given, false, work)} HIP_CALL HipError name##Async_spt(LIST parameters,                \
                                                                  Stream* given) {                \
    WITH(given ? given : PER_THREAD_STREAM, false, work)                                          \
  }
#define WITH(chosen_stream, chosen_waits, work) \
  Stream* stream = (chosen_stream);             \
  bool waits = (chosen_waits);                  \
  return work;
#define FILL(transfer) \
  (waits ? fill_now(transfer, stream) : enqueue_transfer(transfer, stream, false))

IN_EVERY_FORM(hipMemcpy, (void* to, const void* from, size_t size, unsigned direction),
              copy(copy_of(to, from, size), direction, stream, waits))
IN_EVERY_FORM(hipMemcpyHtoD, (void* to, const void* from, size_t size),
              copy(copy_of(to, from, size), HOST_TO_DEVICE, stream, waits))
IN_EVERY_FORM(hipMemcpyDtoH, (void* to, const void* from, size_t size),
              copy(copy_of(to, from, size), DEVICE_TO_HOST, stream, waits))
IN_EVERY_FORM(hipMemcpyDtoD, (void* to, const void* from, size_t size),
              copy(copy_of(to, from, size), DEVICE_TO_DEVICE, stream, waits))
IN_EVERY_FORM(hipMemcpyPeer,
              (void* to, int to_device, const void* from, int from_device, size_t size),
              to_device || from_device
                  ? answer(hipErrorInvalidDevice)
                  : copy(copy_of(to, from, size), DEVICE_TO_DEVICE, stream, waits))
IN_EVERY_FORM(hipMemcpy2D,
              (void* to, size_t to_pitch, const void* from, size_t from_pitch, size_t width,
               size_t height, unsigned direction),
              copy(((Transfer){to, to_pitch, from, from_pitch, width, height, 0, 0}), direction,
                   stream, waits))
IN_EVERY_FORM(hipMemcpyToSymbol,
              (const void* variable, const void* from, size_t size, size_t offset,
               unsigned direction),
              direction == DEVICE_TO_HOST
                  ? answer(hipErrorInvalidMemcpyDirection)
                  : copy_symbol(variable, offset, copy_of(NULL, from, size), true, stream, waits))
IN_EVERY_FORM(hipMemcpyFromSymbol,
              (void* to, const void* variable, size_t size, size_t offset, unsigned direction),
              direction == HOST_TO_DEVICE
                  ? answer(hipErrorInvalidMemcpyDirection)
                  : copy_symbol(variable, offset, copy_of(to, NULL, size), false, stream, waits))
IN_EVERY_FORM(hipMemset, (void* to, int value, size_t size),
              FILL(fill_of(to, (uint8_t)value, 1, size)))
IN_EVERY_FORM(hipMemsetD8, (void* to, uint8_t value, size_t count),
              FILL(fill_of(to, value, 1, count)))
IN_EVERY_FORM(hipMemsetD16, (void* to, uint16_t value, size_t count),
              FILL(fill_of(to, value, 2, count)))
IN_EVERY_FORM(hipMemsetD32, (void* to, uint32_t value, size_t count),
              FILL(fill_of(to, value, 4, count)))
IN_EVERY_FORM(hipMemset2D, (void* to, size_t pitch, int value, size_t width, size_t height),
              FILL(((Transfer){to, pitch, NULL, 0, width, height, (uint8_t)value, 1})))

HIP_CALL HipError hipMemcpyWithStream(void* to, const void* from, size_t size, unsigned direction,
                                      Stream* stream) {
  return copy(copy_of(to, from, size), direction, stream, true);
}
