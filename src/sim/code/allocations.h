// All the memory that a kernel may touch. A device address is the host address of the same byte.
#pragma once
#include <stdbool.h>
#include <stddef.h>
#include <stdint.h>

typedef enum {
  MEMORY_DEVICE,
  MEMORY_PINNED,
  MEMORY_REGISTERED,
  MEMORY_MANAGED,
  MEMORY_PROGRAM,  // a code object's instructions and variables
  MEMORY_RUNTIME,  // kernel arguments, and what device printf and malloc use
} MemoryKind;

typedef struct {
  uint64_t begin;
  size_t size;
  MemoryKind kind;
  const char* origin;  // the call or the variable that made it
  unsigned flags;      // as the program gave them
  bool is_fine_grained;
  bool is_the_programs;  // to free
  bool is_freed;
  struct Advice* advice;
  uint64_t writable_from;
  const struct CodeObject* code;
} Allocation;

// Returns NULL if there is no room. The memory is zero, and its address is never used again, so
// that a use after free is always seen. The record outlives it for the same reason.
Allocation* allocate(size_t size, size_t alignment, MemoryKind kind, const char* origin);
// Stops if there is no room.
Allocation* allocate_for_runtime(size_t size, const char* origin);
// Makes memory that the host already has visible. Returns NULL if a part of it is so already.
Allocation* adopt(void* memory, size_t size, const char* origin);
void release(Allocation* allocation);
void release_all_of_the_program(void);

// The live allocation that holds the address, or NULL.
Allocation* find_allocation(uint64_t address);
// The allocation, live or not, that a stray address most likely belongs to, or NULL.
const Allocation* nearest_allocation(uint64_t address);

size_t device_bytes_in_use(void);
bool host_shares_memory(void);

static inline bool is_on_host(const Allocation* allocation) {
  return allocation->kind == MEMORY_PINNED || allocation->kind == MEMORY_REGISTERED ||
         allocation->kind == MEMORY_MANAGED;
}

static inline void* pointer_to(uint64_t address) { return (void*)(uintptr_t)address; }
static inline uint64_t address_of(const void* pointer) { return (uintptr_t)pointer; }
