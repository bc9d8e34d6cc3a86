#include "sim/isa/whereabouts.h"

#include <inttypes.h>
#include <stdlib.h>

#include "sim/code/disassembler.h"
#include "sim/code/source_lines.h"
#include "sim/common/settings.h"

#define INDENT "      "

static bool lacked_source;

void print_lanes(FILE* out, uint64_t lanes) {
  fputs(__builtin_popcountll(lanes) == 1 ? "lane" : "lanes", out);
  const char* separator = " ";
  for (unsigned first = 0; first < MOST_LANES; first++) {
    if (!(lanes >> first & 1)) continue;
    unsigned last = first;
    while (last + 1 < MOST_LANES && lanes >> (last + 1) & 1) last++;
    fprintf(out, "%s%u", separator, first);
    if (last > first) fprintf(out, "-%u", last);
    separator = ", ";
    first = last;
  }
}

void print_wave(FILE* out, const Wave* wave) {
  Dimensions block = wave->block->index;
  unsigned first = wave->number * wave->lanes;
  unsigned last = first + (unsigned)__builtin_popcountll(wave->threads) - 1;
  fprintf(out, "block (%u,%u,%u), wave %u ", block.x, block.y, block.z, wave->number);
  fprintf(out, first == last ? "(thread %u)" : "(threads %u-%u)", first, last);
}

static bool is_in_library(const char* file) {
  static const char* const folders[] = {"/cu2hip/include/", "/include/hip/", "/include/c++/",
                                        "/lib/clang/"};
  for (size_t i = 0; i < COUNT(folders); i++) {
    if (strstr(file, folders[i])) return true;
  }
  return false;
}

static void print_symbol(FILE* out, const Instruction* instruction, const char* lead) {
  const Symbol* symbol = symbol_at(instruction->code, instruction->address);
  char* name = readable_name(symbol ? symbol->name : "the GPU code");
  uint64_t start = symbol ? symbol->address : instruction->code->memory->begin;
  fprintf(out, INDENT "%s %s+0x%" PRIx64 "\n", lead, name, instruction->address - start);
  free(name);
}

// Of a library's frames, only the one that the user's code called says anything to the user.
static bool print_frames(FILE* out, const Instruction* instruction, bool is_first) {
  SourceFrame frames[MOST_INLINED_FRAMES];
  size_t count = source_frames(instruction->code, instruction->address, frames);
  if (!count) print_symbol(out, instruction, is_first ? "at" : "from");
  for (size_t i = 0; i < count; i++) {
    if (i + 1 < count && is_in_library(frames[i].file) && is_in_library(frames[i + 1].file))
      continue;
    fprintf(out, INDENT "%s %s:%u", is_first ? "at" : "from", frames[i].file, frames[i].line);
    if (frames[i].function) fprintf(out, ", in %s", frames[i].function);
    fputc('\n', out);
    is_first = false;
  }
  return count > 0;
}

void print_place(FILE* out, const Instruction* instruction, const CallStack* stack) {
  bool has_source = print_frames(out, instruction, true);
  if (stack && stack->depth > DEEPEST_CALL) {
    fprintf(out, INDENT "... %u calls are left out ...\n", stack->depth - DEEPEST_CALL);
  }
  for (size_t i = stack ? smaller(stack->depth, DEEPEST_CALL) : 0; i--;) {
    has_source |= print_frames(out, stack->calls[i], false);
  }
  lacked_source |= !has_source;
}

void print_debug_hint(FILE* out) {
  if (lacked_source) fputs("\nBuild with -g to see source lines here.", out);
}

static void print_allocation(FILE* out, const Allocation* allocation, uint64_t address) {
  const Symbol* symbol = allocation->code ? symbol_at(allocation->code, address) : NULL;
  if (symbol && !strstr(symbol->name, ".kd")) {
    char* name = readable_name(symbol->name);
    fprintf(out, "byte %" PRIu64 " of the variable %s", address - symbol->address, name);
    free(name);
    return;
  }
  fprintf(out, "byte %" PRId64 " of the %zu bytes %s %s%s", (int64_t)(address - allocation->begin),
          allocation->size, allocation->is_the_programs ? "from" : "of", allocation->origin,
          allocation->is_freed ? ", which were freed" : "");
}

static void print_argument_into(FILE* out, const Launch* launch, const Allocation* allocation) {
  const KernelMetadata* kernel = launch->kernel->metadata;
  for (size_t i = 0; i < kernel->argument_count; i++) {
    uint64_t pointer = 0;
    if (strcmp(kernel->arguments[i].kind, "global_buffer") != 0) continue;
    memcpy(&pointer, launch->arguments + kernel->arguments[i].offset, sizeof pointer);
    if (pointer - allocation->begin >= allocation->size) continue;
    fprintf(out, " (the kernel's argument %zu)", i + 1);
    return;
  }
}

void print_address(FILE* out, const Wave* wave, uint64_t address) {
  const Allocation* allocation = nearest_allocation(address);
  if (address >> 32 == SHARED_APERTURE >> 32) {
    fprintf(out, "byte %d of the block's %u bytes of shared memory", (int32_t)address,
            wave->launch->shared_bytes);
  } else if (address >> 32 == PRIVATE_APERTURE >> 32) {
    fprintf(out, "byte %d of the thread's %u bytes of private memory", (int32_t)address,
            wave->launch->private_bytes);
  } else if (allocation) {
    print_allocation(out, allocation, address);
    if (!allocation->code) print_argument_into(out, wave->launch, allocation);
  } else if (address < 1 << 20) {
    fprintf(out, "0x%" PRIx64 ", through a null pointer", address);
  } else {
    fprintf(out, "0x%" PRIx64 ", which is not device, managed, pinned or registered memory",
            address);
  }
}

void stop_wave(Status status, const Wave* wave, const Instruction* instruction, uint64_t lanes,
               const uint64_t* address, const char* what) {
  char* message = NULL;
  size_t size = 0;
  FILE* out = open_memstream(&message, &size);
  if (!out) stop(status, "%s", what);
  fprintf(out, "%s: kernel %s %s\n  ", status == STATUS_FAULT ? "fault" : "not simulated",
          readable_name(wave->launch->kernel->metadata->name), what);
  print_wave(out, wave);
  if (lanes) {
    Dimensions thread = index_in(wave->launch->block,
                                 wave->number * wave->lanes + (unsigned)__builtin_ctzll(lanes));
    fputs(", ", out);
    print_lanes(out, lanes);
    fprintf(out, ", %sthread (%u,%u,%u)", lanes & (lanes - 1) ? "from " : "", thread.x, thread.y,
            thread.z);
  }
  fputc('\n', out);
  print_place(out, instruction, &wave->trail.stack);
  if (address) {
    fputs("  address: ", out);
    print_address(out, wave, *address);
    fputc('\n', out);
  }
  char text[LONGEST_INSTRUCTION_TEXT];
  if (disassemble(instruction->code, wave->lanes, instruction->address, text)) {
    fprintf(out, "  instruction: %s\n", text);
  }
  fprintf(out, "  on %s, with seed %" PRIu64, gpu_of(wave)->name, settings()->seed);
  print_debug_hint(out);
  fclose(out);
  stop(status, "%s", message);
}
