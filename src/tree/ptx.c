#include "tree/ptx.h"

#include <ctype.h>

// Turns each run of comments and white space into one blank.
static const char* normalise(const char* at) {
  Buffer text = {0};
  while (*at) {
    if (starts_with(at, "//")) {
      at += strcspn(at, "\n");
    } else if (starts_with(at, "/*")) {
      const char* end = strstr(at + 2, "*/");
      at = end ? end + 2 : at + strlen(at);
    } else if (isspace((unsigned char)*at)) {
      at++;
    } else {
      append_char(&text, *at++);
      continue;
    }
    if (text.size && text.data[text.size - 1] != ' ') append_char(&text, ' ');
  }
  return buffer_text(&text);
}

Strings split_ptx_operands(Slice text) {
  Strings parts = {0};
  Buffer part = {0};
  long depth = 0;
  for (size_t i = 0; i < text.size; i++) {
    char next = text.data[i];
    depth += (next == '{' || next == '[') - (next == '}' || next == ']');
    if (next == ',' && !depth) {
      PUSH(parts, buffer_text(&part));
      part = (Buffer){0};
    } else if (next != ' ') {
      append_char(&part, next);
    }
  }
  if (part.size || parts.count) PUSH(parts, buffer_text(&part));
  return parts;
}

// Takes a word, whose first `skipped` characters may be anything, and the blank after it.
static const char* take_word(const char** at, size_t skipped) {
  Slice word = {*at, skipped};
  while (is_word_character(word.data[word.size]) || word.data[word.size] == ':') word.size++;
  *at += word.size + (word.data[word.size] == ' ');
  return copy_slice(word);
}

static PtxInstruction parse_instruction(const char* at) {
  PtxInstruction instruction = {.text = at};
  instruction.opcode = take_word(&at, strchr(".{}", *at) && *at);
  while (*at == '.') PUSH(instruction.qualifiers, take_word(&at, 1) + 1);
  instruction.operands = split_ptx_operands(slice_of(at));
  return instruction;
}

PtxProgram parse_ptx(const char* text) {
  PtxProgram program = {0};
  const char* at = normalise(text);
  for (at += strspn(at, " ;"); *at; at += strspn(at, " ;")) {
    size_t size = *at == '{' || *at == '}' ? 1 : strcspn(at, ";");
    PUSH(program, parse_instruction(copy_slice(trim((Slice){at, size}))));
    at += size;
  }
  return program;
}

static bool has_ptx_spelling(const PtxInstruction* instruction) {
  static const char families[] =
      ".reg .pragma activemask applypriority atom bar barrier cp createpolicy cvta discard elect "
      "fence griddepcontrol isspacep ld ldmatrix ldu mapa match mbarrier membar mma multimem "
      "nanosleep prefetch prefetchu red redux setmaxnreg shfl st stmatrix tcgen05 vote wgmma wmma";
  static const char types[] =
      "pred b16 b32 b64 b128 u16 u32 u64 s16 s32 s64 f16 f16x2 bf16 bf16x2 f32 f64";
  const char* text = instruction->text;
  if (text[0] == '@' && strchr(text, '.')) return true;
  if (word_in(instruction->opcode, "trap brkpt exit")) return true;
  bool in_family = word_in(instruction->opcode, families);
  if (in_family && strstr(text, "...")) return true;
  // Other assemblers have suffixes too: RISC-V's fence.i and fence.tso, and Arm's vadd.f32.
  bool is_arm = instruction->opcode[0] == 'v' && !strchr(text, '%');
  EACH(qualifier, instruction->qualifiers) {
    if (in_family && strlen(*qualifier) > 1 && !word_in(*qualifier, "tso bu hu wu")) return true;
    if (word_in(*qualifier, types) && !is_arm) return true;
  }
  return false;
}

bool is_surely_ptx(const PtxProgram* program) {
  EACH(instruction, *program) {
    if (has_ptx_spelling(instruction)) return true;
  }
  return false;
}

bool is_amd_assembly(const PtxProgram* program) {
  EACH(instruction, *program) {
    Slice rest = slice_of(instruction->opcode);
    Slice unit = take_until(&rest, '_');
    if (rest.size && slice_in(unit, "s v ds buffer tbuffer flat global scratch image")) return true;
  }
  return false;
}
