// Expands calls in place, so that every later question is asked of one graph, in its context.
#include "flow/body.h"

// A callee that cannot synchronise is expanded only for what it computes.
enum { MOST_VALUES = 60000, ROOM_FOR_HELPERS = 20000, LARGEST_HELPER = 400, DEEPEST_CALL = 48 };

typedef struct Activation {
  const Routine* routine;
  const struct Activation* caller;
  uint32_t frame;
  unsigned depth;
  Values arguments;
  ValueId object;
  ValueId* values;  // by the function's own ids
  BlockId* labels;
  ValueId result;  // a local that holds the returned address
  BlockId end;
} Activation;

typedef struct {
  Body body;
  BlockId current;
} Expansion;

static BlockId new_block(Expansion* expansion) {
  PUSH(expansion->body.blocks, (Block){0});
  return (BlockId)expansion->body.blocks.count - 1;
}

static Block* current_block(Expansion* expansion) {
  if (!expansion->current) expansion->current = new_block(expansion);
  return &expansion->body.blocks.items[expansion->current];
}

static ValueId add(Expansion* expansion, const Activation* activation, Instruction instruction) {
  Block* block = current_block(expansion);
  Body* body = &expansion->body;
  if (instruction.opcode == I_LOCAL) instruction.number = (int64_t)body->local_count++;
  PUSH(body->values,
       (Value){.is = instruction, .block = expansion->current, .frame = activation->frame});
  PUSH(block->code, (ValueId)body->values.count - 1);
  return LAST(block->code);
}

static BlockId label_block(Expansion* expansion, Activation* activation, int64_t label) {
  if (!activation->labels[label]) activation->labels[label] = new_block(expansion);
  return activation->labels[label];
}

static void jump(Expansion* expansion, BlockId target) {
  if (expansion->current) current_block(expansion)->successors[0] = target;
  expansion->current = 0;
}

static ValueId captured_variable(const Activation* lambda, int64_t variable) {
  for (const Activation* outer = lambda->caller; outer; outer = outer->caller) {
    const Function* function = outer->routine->function;
    for (size_t id = 1; id < function->code.count; id++) {
      const Instruction* step = &function->code.items[id];
      if (step->opcode == I_LOCAL && step->number == variable && outer->values[id])
        return outer->values[id];
    }
  }
  return 0;
}

static ValueId bound_argument(const Activation* activation, int64_t index) {
  if (index == THIS_PARAMETER) return activation->object;
  size_t count = activation->arguments.count;
  // They were gathered from the last to the first.
  return (size_t)index < count ? activation->arguments.items[count - 1 - (size_t)index] : 0;
}

static bool is_worth_expanding(Expansion* expansion, const Activation* caller,
                               const Routine* callee) {
  for (const Activation* outer = caller; outer; outer = outer->caller) {
    if (outer->routine == callee) return false;
  }
  size_t used = expansion->body.values.count;
  if (callee->function->flags & IS_KERNEL) return false;
  if (!(callee->effects & DOES_SYNCHRONISE))
    return callee->size <= LARGEST_HELPER && used < ROOM_FOR_HELPERS;
  bool fits = used < MOST_VALUES && caller->depth < DEEPEST_CALL;
  expansion->body.is_cut_short |= !fits;
  return fits;
}

static void expand_function(Expansion* expansion, Activation* activation);

static ValueId expand_call(Expansion* expansion, const Activation* caller, const Routine* callee,
                           Instruction call) {
  Body* body = &expansion->body;
  if (!callee || !is_worth_expanding(expansion, caller, callee)) {
    call.detail = callee ? callee->effects : 0;
    if (!callee && !(call.flags & IN_LIBRARY)) call.flags |= HAS_NO_BODY;
    call.number = callee ? (int64_t)callee->identity : call.number;
    call.operands[2] = add(expansion, caller, (Instruction){.opcode = I_LOCAL});
    return add(expansion, caller, call);
  }
  PUSH(body->frames, (Frame){callee, caller->frame, call.offset});
  Activation activation = {.routine = callee,
                           .caller = caller,
                           .frame = (uint32_t)body->frames.count - 1,
                           .depth = caller->depth + 1,
                           .object = call.operands[1],
                           .result = add(expansion, caller, (Instruction){.opcode = I_LOCAL})};
  for (ValueId id = call.operands[0]; id; id = instruction_at(body, id)->operands[1])
    PUSH(activation.arguments, instruction_at(body, id)->operands[0]);
  expand_function(expansion, &activation);
  return add(expansion, caller, (Instruction){.opcode = I_LOAD, .operands = {activation.result}});
}

static void expand_control(Expansion* expansion, Activation* activation, const Instruction* step,
                           bool is_last) {
  if (step->opcode == I_LABEL) {
    BlockId block = label_block(expansion, activation, step->number);
    jump(expansion, block);
    expansion->current = block;
    current_block(expansion)->frame = activation->frame;
    current_block(expansion)->offset = step->offset;
  } else if (step->opcode == I_JUMP) {
    jump(expansion, label_block(expansion, activation, step->number));
  } else if (step->opcode == I_BRANCH) {
    BlockId taken = label_block(expansion, activation, step->number);
    BlockId other = label_block(expansion, activation, step->number + 1);
    Block* block = current_block(expansion);
    block->condition = step->operands[0];
    block->branch_frame = activation->frame;
    block->branch_offset = step->offset;
    block->successors[1] = other;
    jump(expansion, taken);
  } else if (step->opcode == I_TRAP) {
    current_block(expansion)->traps = true;
    expansion->current = 0;
  } else if (expansion->current) {
    if (activation->result && step->operands[0]) {
      add(expansion, activation,
          (Instruction){.opcode = I_STORE, .operands = {activation->result, step->operands[0]}});
    }
    if (!activation->end && is_last) return;
    if (!activation->end) activation->end = new_block(expansion);
    jump(expansion, activation->end);
  }
}

static ValueId expand_value(Expansion* expansion, const Activation* activation, size_t id,
                            Instruction step) {
  ValueId known = 0;
  if (step.opcode == I_CALL)
    return expand_call(expansion, activation, activation->routine->callees[id], step);
  if (step.opcode == I_PARAMETER && activation->caller) {
    known = bound_argument(activation, step.number);
    step.opcode = I_LOCAL;
  } else if (step.opcode == I_CAPTURED) {
    // What a kernel's lambda took from the host is the same for every thread.
    known = captured_variable(activation, step.number);
    step.opcode = I_GLOBAL;
  }
  return known ? known : add(expansion, activation, step);
}

static void expand_function(Expansion* expansion, Activation* activation) {
  const Function* function = activation->routine->function;
  activation->values = allocate(function->code.count * sizeof(ValueId));
  activation->labels = allocate((function->label_count + 1) * sizeof(BlockId));
  for (size_t id = 1; id < function->code.count; id++) {
    Instruction step = function->code.items[id];
    for (size_t i = 0; i < 3; i++) step.operands[i] = activation->values[step.operands[i]];
    if (step.opcode >= I_LABEL) {
      expand_control(expansion, activation, &step, id + 1 == function->code.count);
    } else {
      activation->values[id] = expand_value(expansion, activation, id, step);
    }
  }
  if (!activation->end) return;
  jump(expansion, activation->end);
  expansion->current = activation->end;
}

Body expand_calls(const Routine* root) {
  Expansion expansion = {0};
  PUSH(expansion.body.values, (Value){0});
  PUSH(expansion.body.frames, (Frame){.routine = root});
  new_block(&expansion);
  expansion.current = new_block(&expansion);
  expand_function(&expansion, &(Activation){.routine = root});
  return expansion.body;
}
