// Clocks, the float mode, the place of a wave on the chip, and indexed registers.
#include "sim/isa/decoders.h"
#include "sim/isa/numbers.h"
#include "sim/isa/whereabouts.h"

enum {
  HARDWARE_MODE = 1,
  HARDWARE_PLACE_GFX9 = 4,
  HARDWARE_APERTURES = 15,
  HARDWARE_DIE_OR_SCRATCH_LOW = 20,
  HARDWARE_SCRATCH_HIGH = 21,
  HARDWARE_PLACE = 23,
  HARDWARE_CYCLES = 29,
  HARDWARE_CYCLES_HIGH = 30,
};

typedef struct {
  unsigned id, offset, width;
} Field;

static Field field_of(const Instruction* instruction) {
  uint32_t code = instruction->immediate;
  return (Field){code & 63, code >> 6 & 31, (code >> 11) + 1};
}

static uint32_t field_for(unsigned id, unsigned offset, unsigned width) {
  return id | offset << 6 | (width - 1) << 11;
}

static _Noreturn void lack_register(const Wave* wave, const Instruction* instruction) {
  stop_wave(STATUS_UNSUPPORTED, wave, instruction, 0, NULL, "needs this hardware register");
}

// Blocks are dealt round the multiprocessors. The fields are those that HIP's __smid reads.
static uint32_t read_hardware(Wave* wave, const Instruction* instruction) {
  const Gpu* gpu = gpu_of(wave);
  uint32_t unit = (uint32_t)(wave->block->number % gpu->multiprocessors);
  unsigned id = field_of(instruction).id;
  if (id == HARDWARE_MODE) return wave->mode;
  if (id == HARDWARE_APERTURES) return packed(PRIVATE_APERTURE >> 48, SHARED_APERTURE >> 48);
  if (gpu->generation == 9 && id == HARDWARE_DIE_OR_SCRATCH_LOW) return unit / 64;
  if (id == HARDWARE_PLACE_GFX9) return (unit % 16) << 8 | (unit / 16 % 4) << 13;
  if (id == HARDWARE_PLACE) return (unit % 8) << 10 | (unit / 8) << 18;
  if (id == HARDWARE_CYCLES)
    return (uint32_t)(read_clock(wave) & low_bits(gpu->generation > 11 ? 32 : 20));
  if (id == HARDWARE_CYCLES_HIGH) return (uint32_t)(current_cycle() >> 32);
  lack_register(wave, instruction);
}

static void get_field(Wave* wave, Instruction* instruction) {
  Field field = field_of(instruction);
  set_scalar(wave, &instruction->target,
             read_hardware(wave, instruction) >> field.offset & low_bits(field.width));
}

static void set_field(Wave* wave, Instruction* instruction) {
  Field field = field_of(instruction);
  // Private memory is found without the base that a kernel's prologue computes.
  if (field.id == HARDWARE_DIE_OR_SCRATCH_LOW || field.id == HARDWARE_SCRATCH_HIGH) return;
  if (field.id != HARDWARE_MODE) lack_register(wave, instruction);
  uint32_t mask = (uint32_t)(low_bits(field.width) << field.offset);
  uint32_t value = (uint32_t)scalar_value(wave, &instruction->sources[0]) << field.offset;
  wave->mode = (wave->mode & ~mask) | (value & mask);
}

static void read_cycles(Wave* wave, Instruction* instruction) {
  set_scalar(wave, &instruction->target, read_clock(wave));
}

// At 100 MHz.
static void read_real_time(Wave* wave, Instruction* instruction) {
  set_scalar(wave, &instruction->target, read_clock(wave) / (CYCLES_PER_MICROSECOND / 100));
}

static void start_indexing(Wave* wave, Instruction* instruction) {
  uint32_t* m0 = &wave->scalars[REGISTER_M0];
  wave->indexed_operands = instruction->immediate;
  *m0 = (*m0 & ~0xf0ffU) | (scalar_value(wave, &instruction->sources[0]) & 0xff) |
        instruction->immediate << 12;
}

static void stop_indexing(Wave* wave, Instruction* instruction) {
  (void)instruction;
  wave->indexed_operands = 0;
}

// M0 is added to the number of the source, or of the target.
static void move_relative(Wave* wave, Instruction* instruction) {
  Operand target = instruction->target;
  Operand source = instruction->sources[0];
  Operand* moved = instruction->immediate ? &target : &source;
  uint64_t index = (uint64_t)moved->index + wave->scalars[REGISTER_M0];
  if (index >= REGISTER_VCC && moved == &target) return;
  moved->index = index < REGISTER_VCC ? (uint16_t)index : 0;
  set_scalar(wave, &target, scalar_value(wave, &source));
}

bool decode_hardware_register(Syntax* syntax, Instruction* instruction) {
  const char* name = syntax->mnemonic;
  const char* message = take_modifier(syntax, "sendmsg");
  bool asks_time = message && skip_prefix(&message, "MSG_RTN_GET_REALTIME");
  instruction->kind = KIND_OTHER;
  instruction->immediate = syntax->immediate;
  instruction->target = syntax->operands[0];
  instruction->sources[0] = typed_source(syntax->operands[0], TYPE_U32);
  if (!strcmp(name, "s_getreg_b32")) {
    instruction->action = get_field;
  } else if (is_one_of(name, "s_setreg_b32 s_setreg_imm32_b32")) {
    instruction->action = set_field;
  } else if (is_one_of(name, "s_round_mode s_denorm_mode")) {
    instruction->action = set_field;
    instruction->immediate = field_for(HARDWARE_MODE, strstr(name, "round") ? 0 : 4, 4);
  } else if (!strcmp(name, "s_memtime")) {
    instruction->action = read_cycles;
  } else if (!strcmp(name, "s_memrealtime") || asks_time) {
    instruction->action = read_real_time;
  } else if (!strcmp(name, "s_set_gpr_idx_on")) {
    instruction->action = start_indexing;
    instruction->immediate = syntax->immediate >> 8 & 15;
  } else if (!strcmp(name, "s_set_gpr_idx_off")) {
    instruction->action = stop_indexing;
  } else if (skip_prefix(&name, "s_movrel") && is_one_of(name, "s_b32 s_b64 d_b32 d_b64")) {
    instruction->action = move_relative;
    instruction->immediate = *name == 'd';
    instruction->sources[0] =
        typed_source(syntax->operands[1], strstr(name, "64") ? TYPE_U64 : TYPE_U32);
  } else {
    return false;
  }
  take_all_modifiers(syntax);
  return true;
}
