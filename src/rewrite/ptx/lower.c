#include "rewrite/ptx/lower.h"

#include <ctype.h>
#include <stdlib.h>

#include "rewrite/ptx/memory.h"

// Both bound the time that hostile text can take.
enum { MOST_REGISTERS = 1024, MOST_QUALIFIERS = 16 };

// Stores function(operands...) in the first operand. `typed` operands have the instruction's type,
// and `counts` more are bit positions.
static size_t lower_call(PtxContext* context, const char* function, PtxType type, size_t typed,
                         size_t counts) {
  Strings arguments = {0};
  for (size_t i = 1; i <= typed + counts; i++)
    PUSH(arguments, value_of(context, operand_at(context, i), i <= typed ? type : ptx_type("u32")));
  assign_to(context, operand_at(context, 0),
            format("%s(%s)", function, join_strings(&arguments, ", ")));
  return 1 + typed + counts;
}

static size_t lower_bits(PtxContext* context) {
  const char* opcode = context->instruction.opcode;
  bool has_sign = word_in(opcode, "bfe bfind");
  PtxType type = take_type(context, has_sign ? "u32 u64 s32 s64" : "b32 b64");
  if (equal(opcode, "bfind")) opcode = take_qualifier(context, "shiftamt", opcode);
  return lower_call(context, format(PTX "bits_%s", opcode), type, equal(opcode, "bfi") ? 2 : 1,
                    word_in(opcode, "bfe bfi") ? 2 : 0);
}

// `mov.b64 d, {low, high}` packs, and `mov.b64 {low, high}, a` unpacks.
static size_t lower_move(PtxContext* context) {
  PtxType type = take_type(context, PTX_SCALARS);
  Strings targets = elements_of(operand_at(context, 0));
  Strings sources = elements_of(operand_at(context, 1));
  if (targets.count == 1 && sources.count == 1) {
    assign_to(context, targets.items[0], value_of(context, sources.items[0], type));
    return 2;
  }
  require_that(context, targets.count * sources.count == 2 && word_in(type.name, "b32 b64"));
  if (context->failed) return 2;
  PtxType half = ptx_type(type.bytes == 8 ? "b32" : "b16");
  if (sources.count == 2) {
    assign_to(context, targets.items[0],
              format(PTX "join_halves(%s, %s)", value_of(context, sources.items[0], half),
                     value_of(context, sources.items[1], half)));
    return 2;
  }
  const char* whole = value_of(context, sources.items[0], type);
  for (unsigned i = 0; i < 2; i++)
    assign_to(context, targets.items[i],
              format("%s(%s >> %u)", half.cpp, whole, i * half.bytes * 8));
  return 2;
}

static size_t lower_integer_conversion(PtxContext* context) {
  PtxType target = take_type(context, PTX_INTEGERS);
  return lower_call(context, target.cpp, take_type(context, PTX_INTEGERS), 1, 0);
}

static size_t lower_address_conversion(PtxContext* context) {
  bool from_generic = take_qualifier(context, "to", NULL) != NULL;
  const char* space = take_qualifier(context, "global shared", "");
  require_that(context, *space);
  const char* function = !equal(space, "shared") ? ""
                         : from_generic          ? PTX "shared_offset"
                                                 : PTX "shared_address";
  return lower_call(context, function, take_type(context, "u64"), 1, 0);
}

static size_t lower_sleep(PtxContext* context) {
  const char* time = value_of(context, operand_at(context, 0), take_type(context, "u32"));
  append_format(&context->code, PTX "sleep_nanoseconds(%s); ", time);
  return 1;
}

static size_t lower_trap(PtxContext* context) {
  append(&context->code, PTX "abort_kernel(); ");
  return 0;
}

// Only barrier 0 of the whole block, which is __syncthreads().
static size_t lower_barrier(PtxContext* context) {
  take_qualifier(context, "cta", NULL);
  take_qualifier(context, "aligned", NULL);
  require_that(context,
               take_qualifier(context, "sync", NULL) && equal(operand_at(context, 0), "0"));
  append(&context->code, PTX "block_barrier(); ");
  return 1;
}

static size_t lower_declaration(PtxContext* context) {
  take_type(context, PTX_SCALARS);
  EACH(name, context->instruction.operands) {
    require_that(context,
                 **name && !strchr(*name, '<') && context->registers.count < MOST_REGISTERS);
    const char* variable = format("ptx_%zu", context->registers.count);
    PUSH(context->registers, (PtxRegister){*name, variable, true, context->depth});
    append_format(&context->code, PTX "u64_t %s = 0; ", variable);
  }
  return context->instruction.operands.count;
}

static size_t lower_brace(PtxContext* context) {
  bool opens = equal(context->instruction.opcode, "{");
  require_that(context, opens || context->depth);
  context->depth = opens ? context->depth + 1 : context->depth - 1;
  while (context->registers.count && LAST(context->registers).depth > context->depth)
    context->registers.count--;
  append(&context->code, opens ? "{ " : "} ");
  return 0;
}

static const struct {
  const char* opcodes;
  size_t (*lower)(PtxContext*);  // returns the number of operands
} lowerings[] = {
    {"ld st", lower_access},
    {"atom red", lower_atomic},
    {"fence membar", lower_fence},
    {"prefetch prefetchu", lower_prefetch},
    {"bfe bfi bfind popc clz brev", lower_bits},
    {"mov", lower_move},
    {"cvt", lower_integer_conversion},
    {"cvta", lower_address_conversion},
    {"nanosleep", lower_sleep},
    {"trap", lower_trap},
    {"bar barrier", lower_barrier},
    {".reg", lower_declaration},
    {"{ }", lower_brace},
};

// A qualifier that nothing took might change the meaning, so it fails the instruction.
static bool lower_instruction(PtxContext* context, const PtxInstruction* instruction) {
  if (!*instruction->opcode || instruction->qualifiers.count > MOST_QUALIFIERS) return false;
  context->instruction = *instruction;
  for (size_t i = 0; i < COUNT(lowerings); i++) {
    if (!word_in(instruction->opcode, lowerings[i].opcodes)) continue;
    size_t operands = lowerings[i].lower(context);
    return !context->failed && operands == instruction->operands.count &&
           !context->instruction.qualifiers.count;
  }
  return false;
}

// The C++ around the instructions.
typedef struct {
  Strings parameters;
  Buffer before;
  Buffer after;
} Frame;

// Outputs are written when the statement ends. With one instruction that needs no copy.
static void bind_output(Frame* frame, const char* variable, const char* constraint, bool copied) {
  PUSH(frame->parameters, format("auto& %s%s", variable, copied ? "_out" : ""));
  if (!copied) return;
  const char* first = *constraint == '+' ? format(PTX "register_bits(%s_out)", variable) : "0";
  append_format(&frame->before, PTX "u64_t %s = %s; ", variable, first);
  append_format(&frame->after, PTX "write_to(%s_out, %s); ", variable, variable);
}

// False for a constraint that does not name a register or a constant.
static bool bind_operands(PtxContext* context, Frame* frame, const PtxInterface* interface,
                          bool copies_outputs) {
  for (size_t i = 0; i < interface->constraints.count; i++) {
    const char* constraint = interface->constraints.items[i];
    const char* kind = constraint + strspn(constraint, "=+&");
    PtxRegister bound = {format("%%%zu", i), format("ptx_%zu", i), i < interface->output_count, 0};
    if (bound.is_writable) {
      bind_output(frame, bound.variable, constraint, copies_outputs);
    } else {
      PUSH(frame->parameters, format("auto %s", bound.variable));
    }
    if (!bound.is_writable && isdigit((unsigned char)*kind)) {
      // The input shares the register of an output.
      size_t output = strtoul(kind, NULL, 10);
      if (output >= interface->output_count || output >= i) return false;
      const char* shared = context->registers.items[output].variable;
      append_format(&frame->before, PTX "write_to(%s, %s); ", shared, bound.variable);
      bound = (PtxRegister){bound.name, shared, true, 0};
    } else if (!*kind || !word_in(kind, "c h r l f d n i")) {
      return false;
    }
    PUSH(context->registers, bound);
  }
  return true;
}

PtxTranslation translate_ptx(const char* text, const PtxInterface* interface) {
  PtxProgram program = parse_ptx(text);
  PtxContext context = {0};
  Frame frame = {0};
  if (!bind_operands(&context, &frame, interface, program.count > 1))
    return (PtxTranslation){.unsupported = program.count ? program.items[0].text : ""};
  EACH(instruction, program) {
    if (!lower_instruction(&context, instruction))
      return (PtxTranslation){.unsupported = instruction->text};
  }
  if (context.depth) return (PtxTranslation){.unsupported = "{"};
  // The compiler may neither drop a volatile statement nor lift it out of a loop.
  bool is_pinned = context.has_weak_access && (interface->is_volatile || !interface->output_count);
  const char* barrier = interface->clobbers_memory || is_pinned ? PTX "clobber_memory(); " : "";
  return (PtxTranslation){
      .lambda = format("[](%s) { %s%s%s%s%s}", join_strings(&frame.parameters, ", "),
                       buffer_text(&frame.before), barrier, buffer_text(&context.code), barrier,
                       buffer_text(&frame.after))};
}
