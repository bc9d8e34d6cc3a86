// The layouts are those that ROCm's device library is compiled against.
#include "sim/machine/hostcall.h"

#include <stdlib.h>

#include "sim/machine/device_printf.h"

// One packet for each wave that can be resident, as the device library assumes.
enum { PACKETS = 1 << 15, SLOTS = 8, HEAP_BYTES = 128 << 10, SLAB_BYTES = 2 << 20 };
enum { SERVICE_PRINTF = 2, SERVICE_MEMORY = 3 };

typedef struct {
  uint64_t next;
  uint64_t lanes;
  uint32_t service;
  uint32_t is_ready;
} Header;

typedef uint64_t Payload[MOST_LANES][SLOTS];

// A wave raises an interrupt only if the signal has a mailbox.
typedef struct {
  uint64_t kind;
  uint64_t value;
  uint64_t* mailbox_address;
  uint64_t rest[5];
} Signal;

typedef struct {
  Header* headers;
  Payload* payloads;
  Signal* doorbell;
  uint64_t free_stack;
  uint64_t ready_stack;
  uint64_t index_mask;
  uint64_t mailbox;
  Signal signal;
  Header header_storage[PACKETS];
  Payload payload_storage[PACKETS];
} Buffer;

static Buffer* buffer;

uint64_t hostcall_buffer(void) {
  if (buffer) return address_of(buffer);
  buffer =
      pointer_to(allocate_for_runtime(sizeof(Buffer), "the buffer of printf and malloc")->begin);
  buffer->headers = buffer->header_storage;
  buffer->payloads = buffer->payload_storage;
  buffer->doorbell = &buffer->signal;
  buffer->signal = (Signal){.kind = 1, .mailbox_address = &buffer->mailbox};
  buffer->index_mask = PACKETS - 1;
  // Zero ends a stack, so the first packet is not used.
  buffer->free_stack = 1;
  for (size_t i = 1; i + 1 < PACKETS; i++) buffer->headers[i].next = i + 1;
  return address_of(buffer);
}

uint64_t device_heap(void) {
  static const Allocation* heap;
  if (!heap) heap = allocate_for_runtime(HEAP_BYTES, "the heap's records");
  return heap->begin;
}

// A message takes several packets. The first slot of each says which message, and what part.
static void continue_message(uint64_t slots[SLOTS]) {
  enum { BEGINS = 1, ENDS = 2, LENGTH_SHIFT = 5, NUMBER_SHIFT = 8 };
  typedef struct {
    uint64_t* words;
    size_t count;
  } Message;
  static Message* messages;
  static size_t message_count;
  static size_t unfinished;

  size_t number = slots[0] >> NUMBER_SHIFT;
  if (slots[0] & BEGINS) {
    if (!unfinished++) message_count = 0;
    number = message_count++;
    messages = resized(messages, message_count * sizeof(Message));
    messages[number] = (Message){0};
  }
  if (number >= message_count) stop(STATUS_FAULT, "fault: a kernel damaged printf's buffer");
  Message* message = &messages[number];
  size_t length = slots[0] >> LENGTH_SHIFT & 7;
  message->words = resized(message->words, (message->count + length) * sizeof(uint64_t));
  memcpy(message->words + message->count, slots + 1, length * sizeof(uint64_t));
  message->count += length;
  if (!(slots[0] & ENDS)) {
    slots[0] = (slots[0] & 0xff & ~(uint64_t)BEGINS) | number << NUMBER_SHIFT;
    return;
  }
  slots[0] = (uint64_t)print_for_device(message->words, message->count);
  free(message->words);
  *message = (Message){0};
  unfinished--;
}

// The slots are an address to free, or zero and a size.
static void change_heap(uint64_t slots[SLOTS]) {
  if (slots[0]) {
    Allocation* allocation = find_allocation(slots[0]);
    if (!allocation || allocation->begin != slots[0]) {
      stop(STATUS_FAULT,
           "fault: a kernel freed %p, which malloc did not give it, or freed it twice",
           pointer_to(slots[0]));
    }
    release(allocation);
    return;
  }
  const Allocation* allocation = allocate(slots[1], SLAB_BYTES, MEMORY_DEVICE, "the device's heap");
  slots[0] = allocation ? allocation->begin : 0;
}

static void serve(uint64_t packet) {
  Header* header = &buffer->headers[packet];
  EACH_LANE(lane, header->lanes) {
    uint64_t* slots = buffer->payloads[packet][lane];
    if (header->service == SERVICE_PRINTF) {
      continue_message(slots);
    } else if (header->service == SERVICE_MEMORY) {
      change_heap(slots);
    } else {
      stop(STATUS_UNSUPPORTED, "not simulated: a kernel called the host's service %u",
           header->service);
    }
  }
  header->is_ready = 0;
}

void serve_hostcalls(void) {
  if (!buffer) return;
  for (uint64_t packet = buffer->ready_stack; packet;
       packet = buffer->headers[packet % PACKETS].next) {
    serve(packet % PACKETS);
  }
  buffer->ready_stack = 0;
  activity.changes++;
}
