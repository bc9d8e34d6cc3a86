#include "sim/isa/atomics.h"

#include "sim/isa/addressing.h"
#include "sim/isa/numbers.h"
#include "sim/isa/whereabouts.h"

#define SINGLE(bits) float_of_bits((uint32_t)(bits))
#define DOUBLE(bits) double_of_bits(bits)

static uint32_t sum_of_halves(uint32_t a, uint32_t b) {
  return half_from_double((double)float_from_half(a) + float_from_half(b));
}

static uint32_t sum_of_bfloats(uint32_t a, uint32_t b) {
  return bfloat_from_float(float_from_bfloat(a) + float_from_bfloat(b));
}

#define PASTE(a, b, c) a##b##_##c
#define ROW_NAME(line, part) PASTE(row_, line, part)
#define ATOMIC(...) ATOMIC2(0, __VA_ARGS__)

#define ATOMIC2(part, names, size, crosses_pcie, result)                                   \
  static uint64_t ROW_NAME(__LINE__, part)(uint64_t old, uint64_t data, uint64_t second) { \
    return (void)old, (void)second, (uint64_t)(result) & low_bits(8 * (size));             \
  }
#include "sim/isa/atomic_operations.def"
#undef ATOMIC2

#define ATOMIC2(part, names, size, crosses_pcie, result) \
  {names, size, crosses_pcie, ROW_NAME(__LINE__, part)},
static const AtomicOperation operations[] = {
#include "sim/isa/atomic_operations.def"  // NOLINT(readability-duplicate-include)
};

const AtomicOperation* find_atomic(const char* name) {
  for (size_t i = 0; i < COUNT(operations); i++) {
    if (is_one_of(name, operations[i].names)) return &operations[i];
  }
  return NULL;
}

static void check(const Wave* wave, const Instruction* instruction, const Window* window,
                  uint64_t lane, uint64_t address) {
  const AtomicOperation* operation = instruction->memory.atomic;
  const char* fault = NULL;
  if (address & (operation->size - 1)) {
    fault = "made an atomic at a misaligned address";
  } else if (window->lane_stride) {
    fault = "made an atomic on a thread's private memory, which AMD GPUs do not support";
  } else if (!operation->crosses_pcie && window->allocation &&
             window->allocation->is_fine_grained && gpu_of(wave)->drops_host_atomics) {
    fault =
        "made an atomic on host memory that this GPU would drop. Only integer add, exchange and "
        "compare-and-swap cross PCIe: use a compare-and-swap loop, or memory from hipMalloc";
  }
  if (fault) stop_wave(STATUS_FAULT, wave, instruction, UINT64_C(1) << lane, &address, fault);
}

static uint64_t value_of(const Wave* wave, const Operand* operand, unsigned size, uint64_t lane) {
  const Row* rows = &wave->vectors[operand->index];
  return size == 8 ? rows[0][lane] | (uint64_t)rows[1][lane] << 32 : rows[0][lane];
}

// Only the host runs beside us, so only its memory needs a real atomic.
static bool replace(void* bytes, unsigned size, uint64_t old, uint64_t value, bool is_contended) {
  if (size == 8) {
    if (is_contended) return __sync_bool_compare_and_swap((uint64_t*)bytes, old, value);
    *(uint64_t*)bytes = value;
  } else {
    if (is_contended) {
      return __sync_bool_compare_and_swap((uint32_t*)bytes, (uint32_t)old, (uint32_t)value);
    }
    *(uint32_t*)bytes = (uint32_t)value;
  }
  return true;
}

static void apply(Wave* wave, Instruction* instruction, Window* window, uint64_t lane,
                  uint64_t address) {
  const AtomicOperation* operation = instruction->memory.atomic;
  unsigned size = operation->size;
  void* bytes = locate(wave, instruction, USE_ATOMIC, window, lane, address);
  check(wave, instruction, window, lane, address);
  uint64_t data = value_of(wave, &instruction->sources[0], size, lane);
  uint64_t second = value_of(wave, &instruction->sources[1], size, lane);
  bool is_contended = window->allocation && is_on_host(window->allocation);
  uint64_t old = 0;
  uint64_t value = 0;
  do {
    old = size == 8 ? *(volatile uint64_t*)bytes : *(volatile uint32_t*)bytes;
    value = operation->combine(old, data, second);
  } while (value != old && !replace(bytes, size, old, value, is_contended));
  if (value != old) {
    activity.changes++;
    wave->observations.changed_by_atomic = true;
    remember_writer(wave, instruction, (unsigned)lane, bytes);
  }
  if (!instruction->target.kind) return;
  wave->vectors[instruction->target.index][lane] = (uint32_t)old;
  if (size == 8) wave->vectors[instruction->target.index + 1][lane] = (uint32_t)(old >> 32);
}

// The order of lanes is a random one of the walks with an odd step, each of which meets them all.
void execute_atomic(Wave* wave, Instruction* instruction) {
  uint64_t addresses[MOST_LANES];
  compute_addresses(wave, instruction, 0, addresses);
  uint64_t changes = activity.changes;
  uint64_t left = active_lanes(wave);
  uint64_t random = next_random(&wave->launch->random);
  uint64_t step = random >> 32 | 1;
  Window window = {0};
  for (uint64_t at = random; left; at += step) {
    uint64_t lane = left & (left - 1) ? at & (wave->lanes - 1) : lowest_one(left);
    if (!(left >> lane & 1)) continue;
    left &= ~(UINT64_C(1) << lane);
    apply(wave, instruction, &window, lane, addresses[lane]);
  }
  if (activity.phase)
    observe_access(wave, instruction, USE_ATOMIC, addresses, activity.changes != changes);
}
