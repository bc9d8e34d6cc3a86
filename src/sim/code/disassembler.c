// libLLVM is opened on first use. Linking it would load it into every process under the
// simulator, among them shells, and compilers that have an LLVM of their own.
#include "sim/code/disassembler.h"

#include <dlfcn.h>
#include <stdlib.h>
#include <string.h>

#include "sim/common/support.h"

// From llvm-c/Disassembler.h, which libclang's packages do not bring.
static struct {
  void* (*create)(const char* triple, const char* cpu, const char* features, void* information,
                  int tag_type, void* operand_callback, void* symbol_callback);
  size_t (*disassemble)(void* context, const uint8_t* bytes, uint64_t size, uint64_t address,
                        char* text, size_t text_size);
  unsigned version;
} llvm;

static void bind(void* library, const char* name, void* function_pointer) {
  void* function = library ? dlsym(library, name) : NULL;
  if (!function) stop(STATUS_UNSUPPORTED, "cannot use LLVM's disassembler: %s", dlerror());
  memcpy(function_pointer, (const void*)&function, sizeof function);
}

static void open_llvm(void) {
  void* library = dlopen(LLVM_LIBRARY, RTLD_LAZY | RTLD_LOCAL);
  static const char* const initialisers[] = {"LLVMInitializeAMDGPUTargetInfo",
                                             "LLVMInitializeAMDGPUTargetMC",
                                             "LLVMInitializeAMDGPUDisassembler"};
  for (size_t i = 0; i < COUNT(initialisers); i++) {
    void (*initialise)(void) = NULL;
    bind(library, initialisers[i], (void*)&initialise);
    initialise();
  }
  void (*get_version)(unsigned* major, unsigned* minor, unsigned* patch) = NULL;
  bind(library, "LLVMGetVersion", (void*)&get_version);
  get_version(&llvm.version, NULL, NULL);
  bind(library, "LLVMCreateDisasmCPUFeatures", (void*)&llvm.create);
  bind(library, "LLVMDisasmInstruction", (void*)&llvm.disassemble);
}

// A process simulates one GPU, so the wave size is all that tells contexts apart.
static void* context_for(const Gpu* gpu, unsigned lanes) {
  static void* contexts[2];
  void** context = &contexts[lanes == 64];
  if (*context) return *context;
  if (!llvm.create) open_llvm();
  char* features =
      formatted("+wavefrontsize%u%s", lanes, gpu->generation > 10 ? ",+real-true16" : "");
  *context = llvm.create("amdgcn-amd-amdhsa", gpu->name, features, NULL, 0, NULL, NULL);
  if (!*context) stop(STATUS_UNSUPPORTED, LLVM_LIBRARY " does not know %s", gpu->name);
  free(features);
  return *context;
}

// clang 15 leaves wrong values in fields that the hardware ignores, and later disassemblers refuse
// them: the target of v_cmpx, and the signs of v_permlane16's sources.
static void correct_ignored_fields(const Gpu* gpu, uint32_t words[2]) {
  enum { LONG_FORM = 0x35, COMPARISONS = 0x100, EXEC = 0x7e };
  if (gpu->generation < 10 || words[0] >> 26 != LONG_FORM) return;
  unsigned opcode = words[0] >> 16 & 0x3ff;
  unsigned permutation = gpu->generation == 10 ? 0x377 : 0x25b;
  if (opcode < COMPARISONS && opcode & (gpu->generation == 10 ? 0x10 : 0x80)) {
    words[0] = (words[0] & ~0xffU) | EXEC;
  } else if (opcode == permutation || opcode == permutation + 1) {
    words[0] &= ~0x700U;
    words[1] &= ~0xe0000000U;
  }
}

// Later compilers use the halves of gfx11's registers, which LLVM 19 misreads without complaint.
static void check_age(const CodeObject* code) {
  enum { KNOWS_HALVES = 22 };
  if (code->gpu->generation < 11 || llvm.version >= smaller(code->clang_version, KNOWS_HALVES))
    return;
  stop(STATUS_UNSUPPORTED,
       "not simulated: LLVM %u cannot read what clang %u makes for %s; build cu2hip-sim with "
       "LLVM_VERSION=%d",
       llvm.version, code->clang_version, code->gpu->name, KNOWS_HALVES);
}

size_t disassemble(const CodeObject* code, unsigned lanes, uint64_t address,
                   char text[LONGEST_INSTRUCTION_TEXT]) {
  uint32_t words[8] = {0};
  size_t left = smaller(code->memory->begin + code->memory->size - address, sizeof words);
  memcpy(words, pointer_to(address), left);
  correct_ignored_fields(code->gpu, words);
  void* context = context_for(code->gpu, lanes);
  check_age(code);
  size_t size = llvm.disassemble(context, (const uint8_t*)words, left, address, text,
                                 LONGEST_INSTRUCTION_TEXT);
  if (!size) *text = 0;
  size_t indent = strspn(text, " \t");
  memmove(text, text + indent, strlen(text + indent) + 1);
  return size;
}
