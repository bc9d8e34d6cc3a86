// A code object, loaded: its segments in memory, its symbols and its kernels.
#pragma once
#include <libelf.h>
#include <stdint.h>

#include "sim/code/allocations.h"
#include "sim/code/bundle.h"
#include "sim/code/metadata.h"

// The 64 bytes that tell the hardware how to start a kernel's waves.
typedef struct {
  uint32_t shared_bytes;
  uint32_t private_bytes;
  uint32_t argument_bytes;
  uint32_t reserved;
  int64_t entry_offset;
  uint8_t more_reserved[20];
  uint32_t resources3;
  uint32_t resources1;
  uint32_t resources2;
  uint16_t properties;
  uint16_t preloaded_arguments;
  uint32_t last_reserved;
} KernelDescriptor;

typedef struct {
  const char* name;
  uint64_t address;
  size_t size;
} Symbol;

typedef struct {
  struct CodeObject* code;
  const KernelMetadata* metadata;
  const KernelDescriptor* descriptor;
  unsigned lanes;
  struct KernelStats* stats;  // made by its first launch
} Kernel;

typedef struct CodeObject {
  const Gpu* gpu;
  Elf* elf;
  unsigned clang_version;  // the newest that built a part of it; 0 if it does not say
  Allocation* memory;
  Symbol* symbols;  // sorted by name
  size_t symbol_count;
  Kernel* kernels;
  size_t kernel_count;
  // For each word of the code, and each wave size: the instruction there, once it was reached.
  struct Instruction** instructions[2];
} CodeObject;

CodeObject* load_code_object(const BundleEntry* entry, const Gpu* gpu);
// Each returns NULL if there is none.
Kernel* find_kernel(const CodeObject* code, const char* name);
const Symbol* find_symbol(const CodeObject* code, const char* name);
// The one that holds the address, or else the last before it.
const Symbol* symbol_at(const CodeObject* code, uint64_t address);
// A C++ symbol as its source spells it. The caller frees it.
char* readable_name(const char* symbol);
