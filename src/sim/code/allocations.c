#include "sim/code/allocations.h"

#include <stdlib.h>
#include <string.h>
#include <sys/mman.h>
#include <unistd.h>

#include "sim/common/support.h"

// Addresses are asked for in a fixed order, so that they are the same in every run. The start
// leaves room for AddressSanitizer's shadow.
static uint64_t next_address = 0x200000000000;
// A stray access lands in this gap after an allocation, and not in its neighbour.
enum { GAP = 64 << 10 };

static Allocation** sorted;
static size_t count;
static size_t capacity;
static size_t device_bytes;
static size_t host_allocations;

// The number of allocations that begin at or before the address.
static size_t count_up_to(uint64_t address) {
  size_t low = 0;
  for (size_t high = count; low < high;) {
    size_t middle = (low + high) / 2;
    if (sorted[middle]->begin <= address) {
      low = middle + 1;
    } else {
      high = middle;
    }
  }
  return low;
}

static Allocation* record(uint64_t begin, size_t size, MemoryKind kind, const char* origin) {
  Allocation* allocation = NEW(Allocation);
  *allocation = (Allocation){.begin = begin, .size = size, .kind = kind, .origin = origin};
  allocation->is_fine_grained = is_on_host(allocation);
  host_allocations += is_on_host(allocation);
  if (kind == MEMORY_DEVICE) device_bytes += size;
  if (count == capacity) {
    capacity = larger(64, 2 * capacity);
    sorted = (Allocation**)resized((void*)sorted, capacity * sizeof(Allocation*));
  }
  size_t at = count_up_to(begin);
  memmove((void*)&sorted[at + 1], (void*)&sorted[at], (count++ - at) * sizeof(Allocation*));
  return sorted[at] = allocation;
}

static size_t mapped_size(size_t size) { return rounded_up(size, (size_t)getpagesize()) + GAP; }

Allocation* allocate(size_t size, size_t alignment, MemoryKind kind, const char* origin) {
  if (size > SIZE_MAX / 2) return NULL;
  next_address = rounded_up(next_address, larger(alignment, 1));
  void* memory = mmap(pointer_to(next_address), mapped_size(size), PROT_READ | PROT_WRITE,
                      MAP_PRIVATE | MAP_ANONYMOUS | MAP_NORESERVE | MAP_FIXED_NOREPLACE, -1, 0);
  if (memory == MAP_FAILED) return NULL;
  next_address += mapped_size(size);
  return record(address_of(memory), size, kind, origin);
}

Allocation* allocate_for_runtime(size_t size, const char* origin) {
  Allocation* allocation = allocate(size, 1, MEMORY_RUNTIME, origin);
  if (!allocation) stop(STATUS_UNSUPPORTED, "this machine has no room for %s", origin);
  return allocation;
}

Allocation* adopt(void* memory, size_t size, const char* origin) {
  size_t before = count_up_to(address_of(memory) + size - 1);
  if (before && sorted[before - 1]->begin + sorted[before - 1]->size > address_of(memory)) {
    return NULL;
  }
  return record(address_of(memory), size, MEMORY_REGISTERED, origin);
}

void release(Allocation* allocation) {
  allocation->is_freed = true;
  host_allocations -= is_on_host(allocation);
  if (allocation->kind == MEMORY_DEVICE) device_bytes -= allocation->size;
  if (allocation->kind == MEMORY_REGISTERED) {
    size_t at = count_up_to(allocation->begin) - 1;
    memmove((void*)&sorted[at], (void*)&sorted[at + 1], (--count - at) * sizeof(Allocation*));
  } else {
    // Unmapping would split the range, and a process may have only so many.
    madvise(pointer_to(allocation->begin), mapped_size(allocation->size), MADV_DONTNEED);
  }
}

void release_all_of_the_program(void) {
  for (size_t i = count; i--;) {
    if (sorted[i]->is_the_programs && !sorted[i]->is_freed) release(sorted[i]);
  }
}

Allocation* find_allocation(uint64_t address) {
  size_t before = count_up_to(address);
  Allocation* found = before ? sorted[before - 1] : NULL;
  return found && !found->is_freed && address - found->begin < found->size ? found : NULL;
}

const Allocation* nearest_allocation(uint64_t address) {
  size_t before = count_up_to(address + GAP / 4);
  const Allocation* found = before ? sorted[before - 1] : NULL;
  return found && address < found->begin + found->size + GAP ? found : NULL;
}

size_t device_bytes_in_use(void) { return device_bytes; }

bool host_shares_memory(void) { return host_allocations > 0; }
