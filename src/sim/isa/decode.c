#include "sim/code/disassembler.h"
#include "sim/isa/decoders.h"
#include "sim/isa/whereabouts.h"

static bool decode_text(char* text, const Wave* wave, Instruction* instruction) {
  Syntax syntax = {.gpu = gpu_of(wave), .lanes = wave->lanes};
  memcpy(&syntax.immediate, pointer_to(instruction->address), sizeof syntax.immediate);
  char* joint = strstr(text, "::");
  if (joint) {
    Syntax second = syntax;
    *joint = 0;
    return parse_syntax(text, &syntax) && parse_syntax(joint + 2, &second) &&
           decode_dual(&syntax, &second, instruction);
  }
  if (!parse_syntax(text, &syntax)) return false;
  static bool (*const decoders[])(Syntax*, Instruction*) = {
      decode_control, decode_hardware_register, decode_lane_operation, decode_memory, decode_scalar,
      decode_vector};
  for (size_t i = 0; i < COUNT(decoders); i++) {
    Syntax tried = syntax;
    Instruction decoded = *instruction;
    if (!decoders[i](&tried, &decoded)) continue;
    *instruction = decoded;
    return all_modifiers_taken(&tried);
  }
  return false;
}

static void run_off_the_end(Wave* wave, Instruction* instruction) {
  stop_wave(STATUS_FAULT, wave, instruction, active_lanes(wave), NULL,
            "ran past the end of the device code");
}

// The last instruction may end where the code does, and needs a successor all the same.
static Instruction* successor_of(const Instruction* instruction, unsigned lanes, size_t size) {
  Instruction* next = instruction_at(instruction->code, lanes, instruction->address + size);
  if (next) return next;
  next = NEW(Instruction);
  *next = (Instruction){
      .action = run_off_the_end, .address = instruction->address, .code = instruction->code};
  return next;
}

static void decode_and_execute(Wave* wave, Instruction* instruction) {
  char text[LONGEST_INSTRUCTION_TEXT];
  size_t size = disassemble(instruction->code, wave->lanes, instruction->address, text);
  instruction->next = successor_of(instruction, wave->lanes, size);
  if (!size) {
    stop_wave(STATUS_UNSUPPORTED, wave, instruction, active_lanes(wave), NULL,
              "reached bytes that " LLVM_LIBRARY " does not know as an instruction");
  }
  if (!decode_text(text, wave, instruction)) {
    disassemble(instruction->code, wave->lanes, instruction->address, text);
    stop_wave(STATUS_UNSUPPORTED, wave, instruction, active_lanes(wave), NULL,
              formatted("needs the instruction %.*s", (int)strcspn(text, " "), text));
  }
  wave->next = instruction->next;
  instruction->action(wave, instruction);
}

Instruction* instruction_at(CodeObject* code, unsigned lanes, uint64_t address) {
  uint64_t offset = address - code->memory->begin;
  uint64_t size = code->memory->writable_from - code->memory->begin;
  if (offset >= size || offset % 4) return NULL;
  Instruction*** table = &code->instructions[lanes == 64];
  if (!*table) *table = (Instruction**)zeroed((size / 4 + 1) * sizeof(Instruction*));
  Instruction** slot = &(*table)[offset / 4];
  if (!*slot) {
    *slot = NEW(Instruction);
    **slot = (Instruction){.action = decode_and_execute, .address = address, .code = code};
  }
  return *slot;
}
