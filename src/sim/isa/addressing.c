#include "sim/isa/addressing.h"

#include "sim/isa/whereabouts.h"

static uint64_t buffer_base(const Wave* wave, const Instruction* instruction) {
  const uint32_t* descriptor = &wave->scalars[instruction->memory.descriptor.index];
  if (descriptor[1] != PRIVATE_DESCRIPTOR) {
    stop_wave(STATUS_UNSUPPORTED, wave, instruction, active_lanes(wave), NULL,
              "needs a buffer instruction on other than private memory");
  }
  // The stack pointer counts the bytes of all lanes.
  return (uint32_t)(descriptor[0] + scalar_value(wave, &instruction->memory.base)) / wave->lanes;
}

VECTORISED void compute_addresses(const Wave* wave, const Instruction* instruction, unsigned place,
                                  uint64_t addresses[restrict MOST_LANES]) {
  static const Row zeros;
  const MemoryDetails* memory = &instruction->memory;
  const Operand* address = &memory->address;
  const uint32_t* low = address->kind ? wave->vectors[address->index] : zeros;
  uint64_t base = memory->space == SPACE_BUFFER ? buffer_base(wave, instruction)
                                                : scalar_value(wave, &memory->base);
  base += (uint64_t)(int64_t)memory->offsets[place];
  size_t count = wave->lanes / 32 * (size_t)32;
  if (memory->space == SPACE_FLAT || memory->space == SPACE_GLOBAL) {
    const uint32_t* high = address->registers > 1 ? wave->vectors[address->index + 1] : zeros;
    for (size_t i = 0; i < count; i++) addresses[i] = base + (low[i] | (uint64_t)high[i] << 32);
  } else {
    uint64_t aperture = memory->space == SPACE_SHARED ? SHARED_APERTURE : PRIVATE_APERTURE;
    for (size_t i = 0; i < count; i++) addresses[i] = aperture + (uint32_t)(base + low[i]);
  }
}

static Window window_of(uint64_t begin, uint64_t size, void* bytes, unsigned access_size) {
  return (Window){begin, size < access_size ? 0 : size - access_size + 1, bytes, 0, NULL};
}

// Private memory gets its garbage only as far as it is used.
static Window private_window(Wave* wave, uint32_t offset, unsigned access_size) {
  enum { STEP = 128 };
  uint32_t size = wave->launch->private_bytes;
  uint32_t needed = (uint32_t)smaller(rounded_up((uint64_t)offset + access_size, STEP), size);
  if (needed > wave->private_in_use) {
    if (!wave->private_memory) wave->private_memory = resized(NULL, (size_t)size * wave->lanes);
    for (size_t lane = 0; lane < wave->lanes; lane++) {
      fill_with_garbage(wave->private_memory + lane * size + wave->private_in_use,
                        needed - wave->private_in_use, &wave->launch->random);
    }
    wave->private_in_use = needed;
  }
  Window window =
      window_of(PRIVATE_APERTURE, wave->private_in_use, wave->private_memory, access_size);
  window.lane_stride = size;
  return window;
}

// The compiler may widen a read to the end of an aligned piece, and a scalar read further. A
// narrow atomic works on its whole word.
static uint64_t usable_size(uint64_t size, const Instruction* instruction, Use use) {
  if (instruction->kind == KIND_SCALAR_LOAD) return size + instruction->memory.size - 1;
  return use == USE_WRITE
             ? size
             : rounded_up(size, use == USE_READ ? larger(instruction->memory.size, 4) : 4);
}

static Window allocation_window(Instruction* instruction, Use use, uint64_t address) {
  MemoryDetails* memory = &instruction->memory;
  Allocation* allocation = memory->last_allocation;
  if (!allocation || allocation->is_freed || address - allocation->begin >= allocation->size) {
    allocation = find_allocation(address);
    // The word of a registered variable may begin before it.
    if (!allocation && memory->size == 4) allocation = find_allocation(address | 3);
    memory->last_allocation = allocation;
  }
  if (!allocation) return (Window){0};
  uint64_t begin =
      use == USE_READ ? allocation->begin : larger(allocation->begin, allocation->writable_from);
  if (use != USE_WRITE) begin &= ~UINT64_C(3);
  uint64_t size = usable_size(allocation->begin + allocation->size - begin, instruction, use);
  Window window = window_of(begin, size, pointer_to(begin), memory->size);
  window.allocation = allocation;
  return window;
}

// The device library's grid barrier reads its record, which only a cooperative launch has.
static bool is_in_grid_record(const Wave* wave, uint64_t address) {
  enum { FIRST_USED = 32, LAST_USED = 40 };
  const KernelMetadata* kernel = wave->launch->kernel->metadata;
  for (size_t i = 0; address >= FIRST_USED && address <= LAST_USED && i < kernel->argument_count;
       i++) {
    if (!strcmp(kernel->arguments[i].kind, "hidden_multigrid_sync_arg")) return true;
  }
  return false;
}

static const char* what_is_wrong(const Wave* wave, uint64_t address, const Window* window) {
  if (window->begin == PRIVATE_APERTURE) {
    return wave->launch->kernel->metadata->has_dynamic_stack
               ? "outside its private memory. If the stack overflowed, raise hipLimitStackSize"
               : "outside its private memory";
  }
  if (window->allocation && address < window->allocation->writable_from)
    return "of constant memory";
  if (is_in_grid_record(wave, address))
    return "at a bad address. A grid barrier does so without a cooperative launch";
  const Allocation* near = nearest_allocation(address);
  if (near && near->is_freed) return "of freed memory";
  return near || window->begin == SHARED_APERTURE ? "out of bounds" : "at a bad address";
}

static _Noreturn void refuse(const Wave* wave, const Instruction* instruction, Use use,
                             uint64_t lane, uint64_t address, const Window* window) {
  static const char* const verbs[] = {"read", "wrote", "made an atomic on"};
  unsigned size = instruction->memory.size;
  stop_wave(STATUS_FAULT, wave, instruction, UINT64_C(1) << lane, &address,
            formatted("%s %u byte%s %s", verbs[use], size, size > 1 ? "s" : "",
                      what_is_wrong(wave, address, window)));
}

Window open_window(Wave* wave, Instruction* instruction, Use use, uint64_t lane, uint64_t address) {
  const MemoryDetails* memory = &instruction->memory;
  uint64_t aperture = memory->space == SPACE_GLOBAL ? 0 : address >> 32 << 32;
  Window window;
  if (aperture == SHARED_APERTURE) {
    // The hardware allows any read, and rocPRIM reads ahead by one element that it does not use.
    uint64_t size = usable_size(wave->launch->shared_bytes, instruction, use);
    if (use == USE_READ) size += memory->size;
    window = window_of(aperture, size, wave->block->shared, memory->size);
  } else if (aperture == PRIVATE_APERTURE) {
    window = private_window(wave, (uint32_t)address, memory->size);
  } else {
    window = allocation_window(instruction, use, address);
  }
  if (address - window.begin >= window.span) refuse(wave, instruction, use, lane, address, &window);
  return window;
}

void observe_access(Wave* wave, const Instruction* instruction, Use use, const uint64_t* addresses,
                    bool has_changed) {
  uint64_t lanes = instruction->kind == KIND_SCALAR_LOAD ? 1 : active_lanes(wave);
  if (!lanes) return;
  uint64_t first = addresses[__builtin_ctzll(lanes)];
  if (first >> 32 == PRIVATE_APERTURE >> 32) return;
  observe_addresses(wave, instruction, addresses, lanes);
  if (use == USE_WRITE || !instruction->target.kind) return;
  bool sees_others = use == USE_ATOMIC || instruction->memory.bypasses_cache ||
                     first >> 32 == SHARED_APERTURE >> 32;
  if (sees_others) observe_poll(wave, instruction, first, has_changed);
}
