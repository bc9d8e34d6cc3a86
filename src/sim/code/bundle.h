// clang's offload bundle: the code objects that a program carries, one for each GPU.
#pragma once
#include <stddef.h>

#include "sim/common/gpus.h"

typedef struct {
  char* target;  // such as "gfx90a:xnack-"
  const void* image;
  size_t size;
} BundleEntry;

typedef struct {
  BundleEntry* entries;
  size_t count;
} Bundle;

// Reads a bundle, compressed or not, or a lone code object. It has no entries if it is neither.
// `size` is SIZE_MAX where the caller was not told.
Bundle read_bundle(const void* data, size_t size);
const BundleEntry* entry_for(const Bundle* bundle, const Gpu* gpu);
// The targets, for a message.
char* describe_targets(const Bundle* bundle);
