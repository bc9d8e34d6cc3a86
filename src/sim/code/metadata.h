// What a code object's note says of its kernels.
#pragma once
#include <stdbool.h>
#include <stddef.h>

typedef struct {
  const char* kind;  // such as "by_value" or "hidden_block_count_x"
  size_t offset;
  size_t size;
} Argument;

typedef struct {
  const char* name;
  const char* descriptor_symbol;
  Argument* arguments;
  size_t argument_count;
  size_t argument_bytes;
  unsigned most_threads;
  unsigned vector_registers;
  unsigned accumulation_registers;
  bool has_dynamic_stack;
} KernelMetadata;

typedef struct {
  const char* target;
  KernelMetadata* kernels;
  size_t kernel_count;
} Metadata;

// The result lasts as long as the process. Stops if the image has none.
Metadata read_metadata(const void* image, size_t size);
