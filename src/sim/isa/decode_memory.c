// A memory instruction's name is a space, a verb and a format, in each generation's spelling.
#include <stdio.h>
#include <stdlib.h>

#include "sim/isa/accesses.h"
#include "sim/isa/addressing.h"
#include "sim/isa/atomics.h"
#include "sim/isa/decoders.h"

enum { LONGEST_NAME = 64 };

// Removes `part` from the name, if it is there.
static bool take_part(char* name, const char* part) {
  char* at = strstr(name, part);
  if (at) memmove(at, at + strlen(part), strlen(at + strlen(part)) + 1);
  return at != NULL;
}

// "_dwordx2", "_u8" or "_short_d16_hi". `data` is the register that a half is a part of.
static bool decode_format(char* format, MemoryDetails* memory, Operand* data) {
  static const struct {
    const char* names;
    unsigned size;
    bool is_signed;
  } formats[] = {
      {"_byte _ubyte _u8 _b8", 1, false},
      {"_sbyte _i8", 1, true},
      {"_short _ushort _u16 _b16", 2, false},
      {"_sshort _i16", 2, true},
      {"_dword _b32", 4, false},
      {"_dwordx2 _b64", 8, false},
      {"_dwordx3 _b96", 12, false},
      {"_dwordx4 _b128", 16, false},
      {"_dwordx8 _b256", 32, false},
      {"_dwordx16 _b512", 64, false},
  };
  data->shift = take_part(format, "_hi") ? 16 : 0;
  data->width = take_part(format, "_d16") ? 16 : 0;
  for (size_t i = 0; i < COUNT(formats); i++) {
    if (!is_one_of(format, formats[i].names)) continue;
    memory->size = formats[i].size;
    memory->is_signed = formats[i].is_signed;
    return true;
  }
  return false;
}

static void take_cache_policy(Syntax* syntax, MemoryDetails* memory) {
  static const char* const coherent[] = {"glc", "dlc", "scc", "sc0", "sc1", "scope"};
  static const char* const hints[] = {"slc", "nt", "th"};
  for (size_t i = 0; i < COUNT(coherent); i++) {
    memory->bypasses_cache |= take_modifier(syntax, coherent[i]) != NULL;
  }
  for (size_t i = 0; i < COUNT(hints); i++) take_modifier(syntax, hints[i]);
}

static bool decode_scalar_load(Syntax* syntax, char* format, Instruction* instruction) {
  MemoryDetails* memory = &instruction->memory;
  Operand offset = syntax->operands[2];
  instruction->action = load_scalars;
  instruction->kind = KIND_SCALAR_LOAD;
  instruction->target = syntax->operands[0];
  memory->space = SPACE_GLOBAL;
  memory->base = syntax->operands[1];
  if (offset.kind == OPERAND_SCALAR) {
    memory->address = typed_source(offset, TYPE_U32);
  } else {
    memory->offsets[0] = (int32_t)offset.bits;
  }
  return decode_format(format, memory, &instruction->target);
}

static bool decode_atomic(const Syntax* syntax, char* name, Instruction* instruction) {
  MemoryDetails* memory = &instruction->memory;
  bool flushes = !strcmp(name, "add_f32") && syntax->gpu->flushes_in_float_atomic &&
                 memory->space != SPACE_SHARED;
  memory->atomic = find_atomic(flushes ? "add_f32/flush" : name);
  if (!memory->atomic) return false;
  memory->size = memory->atomic->size;
  // Outside shared memory, the two operands of a compare-and-swap are one range of registers.
  if (!instruction->sources[1].kind) {
    instruction->sources[1] = instruction->sources[0];
    instruction->sources[1].index += memory->size / 4;
  }
  instruction->action = execute_atomic;
  instruction->kind = memory->space == SPACE_SHARED ? KIND_SHARED_ATOMIC : KIND_ATOMIC;
  return true;
}

static bool decode_transfer(Use use, char* format, Instruction* instruction) {
  MemoryDetails* memory = &instruction->memory;
  bool is_load = use == USE_READ;
  if (!decode_format(format, memory, is_load ? &instruction->target : instruction->sources)) {
    return false;
  }
  if (memory->size < 4) {
    instruction->action = is_load ? load_part : store_part;
  } else {
    instruction->action = is_load ? load_words : store_words;
  }
  instruction->kind = is_load ? KIND_LOAD : KIND_STORE;
  if (memory->space == SPACE_SHARED) instruction->kind = KIND_SHARED;
  if (memory->space == SPACE_PRIVATE || memory->space == SPACE_BUFFER)
    instruction->kind = KIND_PRIVATE;
  return memory->size <= 16;
}

// The paired forms count their offsets in elements, or in 64 of them.
static bool decode_shared(Syntax* syntax, char* name, Instruction* instruction) {
  MemoryDetails* memory = &instruction->memory;
  bool is_atomic = take_part(name, "_rtn") || find_atomic(name);
  bool is_load = !is_atomic && (take_part(name, "read") || take_part(name, "load"));
  const Operand* next = syntax->operands;
  if (is_load || strstr(syntax->mnemonic, "_rtn")) instruction->target = *next++;
  memory->space = SPACE_SHARED;
  memory->address = *next++;
  instruction->sources[0] = next[0];
  instruction->sources[1] = next[1];
  if (is_atomic) return decode_atomic(syntax, name, instruction);
  if (!is_load && !take_part(name, "write") && !take_part(name, "store")) return false;
  int stride = take_part(name, "st64") || take_part(name, "_stride64") ? 64 : 1;
  if (take_part(name, "_2addr") || (*name == '2' && take_part(name, "2"))) memory->places = 2;
  if (!decode_transfer(is_load ? USE_READ : USE_WRITE, name, instruction)) return false;
  if (memory->places == 1) return true;
  memory->offsets[0] = (int32_t)take_number(syntax, "offset0", 0) * stride * (int)memory->size;
  memory->offsets[1] = (int32_t)take_number(syntax, "offset1", 0) * stride * (int)memory->size;
  return true;
}

// Buffer instructions name their data first; the others name a target first and data after the
// address.
static void bind_operands(Syntax* syntax, Use use, Instruction* instruction) {
  MemoryDetails* memory = &instruction->memory;
  const Operand* next = syntax->operands;
  bool is_buffer = memory->space == SPACE_BUFFER;
  unsigned count_if_returning = memory->space == SPACE_FLAT ? 3 : 4;
  if (use == USE_READ || (use == USE_ATOMIC && syntax->operand_count == count_if_returning)) {
    instruction->target = *next++;
  } else if (is_buffer) {
    instruction->sources[0] = *next++;
  }
  memory->address = *next++;
  if (is_buffer) {
    memory->descriptor = *next++;
    take_modifier(syntax, "offen");
  } else if (use != USE_READ) {
    instruction->sources[0] = *next++;
  }
  memory->base = typed_source(*next, next->registers > 1 ? TYPE_U64 : TYPE_U32);
}

bool decode_memory(Syntax* syntax, Instruction* instruction) {
  static const char* const prefixes[] = {[SPACE_FLAT] = "flat_",
                                         [SPACE_GLOBAL] = "global_",
                                         [SPACE_SHARED] = "ds_",
                                         [SPACE_PRIVATE] = "scratch_",
                                         [SPACE_BUFFER] = "buffer_"};
  MemoryDetails* memory = &instruction->memory;
  *memory = (MemoryDetails){.places = 1, .offsets = {(int32_t)take_number(syntax, "offset", 0)}};
  take_cache_policy(syntax, memory);
  char name[LONGEST_NAME];
  snprintf(name, sizeof name, "%s", syntax->mnemonic);
  if (!strncmp(name, "s_load", 6)) return decode_scalar_load(syntax, name + 6, instruction);
  while (strncmp(name, prefixes[memory->space], strlen(prefixes[memory->space])) != 0) {
    if (memory->space++ == SPACE_BUFFER) return false;
  }
  take_part(name, prefixes[memory->space]);
  if (memory->space == SPACE_SHARED) return decode_shared(syntax, name, instruction);
  if (take_part(name, "atomic_")) {
    bind_operands(syntax, USE_ATOMIC, instruction);
    return memory->space != SPACE_BUFFER && decode_atomic(syntax, name, instruction);
  }
  Use use = take_part(name, "load") ? USE_READ : USE_WRITE;
  bind_operands(syntax, use, instruction);
  return (use == USE_READ || take_part(name, "store")) && decode_transfer(use, name, instruction);
}
