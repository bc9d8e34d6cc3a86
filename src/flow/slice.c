#include "flow/slice.h"

typedef struct {
  const Body* body;
  ExitSlice slice;
  Values pending;
  bool* has_block;
  Values writes;
  bool has_fence;
} Slicer;

static void need_value(Slicer* slicer, ValueId id) {
  if (!id || slicer->slice.has_value[id]) return;
  slicer->slice.has_value[id] = true;
  if (loop_contains(slicer->body, slicer->slice.loop, block_of(slicer->body, id))) {
    PUSH(slicer->pending, id);
  } else {
    PUSH(slicer->slice.inputs, id);
  }
}

static void need_block(Slicer* slicer, BlockId block);

static void need_branch(Slicer* slicer, BlockId block) {
  if (!loop_contains(slicer->body, slicer->slice.loop, block)) return;
  slicer->slice.has_branch[block] = true;
  need_value(slicer, block_at(slicer->body, block)->condition);
  need_block(slicer, block);
}

static void need_block(Slicer* slicer, BlockId block) {
  if (slicer->has_block[block]) return;
  slicer->has_block[block] = true;
  EACH(controller, slicer->body->controllers[block]) need_branch(slicer, *controller);
}

static void follow_value(Slicer* slicer, ValueId id) {
  const Body* body = slicer->body;
  const Value* value = &body->values.items[id];
  need_block(slicer, value->block);
  for (size_t i = 0; i < 3; i++) need_value(slicer, value->is.operands[i]);
  EACH(input, value->inputs) {
    need_value(slicer, input->value);
    need_branch(slicer, input->from);
  }
  if (value->is.opcode != I_LOAD && value->is.opcode != I_ATOMIC) return;
  Location read = accessed_location(body, id);
  // A fence makes the compiler repeat a plain load.
  if (!read.is_private &&
      (is_fresh_read(&value->is) || (slicer->has_fence && value->is.opcode == I_LOAD)))
    PUSH(slicer->slice.polls, id);
  EACH(write, slicer->writes) {
    if (may_overlap(read, accessed_location(body, *write))) need_value(slicer, *write);
  }
}

static void survey(Slicer* slicer, BlockId block) {
  EACH(id, block_at(slicer->body, block)->code) {
    const Instruction* step = instruction_at(slicer->body, *id);
    if (step->opcode == I_STORE || is_atomic_write(step)) PUSH(slicer->writes, *id);
    slicer->slice.has_meeting |= is_meeting(step);
    slicer->slice.has_work |= step->opcode == I_CALL && step->detail & DOES_STORE;
    slicer->has_fence |= step->opcode == I_FENCE;
  }
}

ExitSlice slice_exits(const Body* body, const Loop* loop) {
  Slicer slicer = {.body = body,
                   .slice = {loop, allocate(body->values.count), allocate(body->blocks.count)},
                   .has_block = allocate(body->blocks.count)};
  EACH(block, loop->blocks) survey(&slicer, *block);
  EACH(block, loop->blocks) {
    if (leaves_loop(body, loop, *block)) need_branch(&slicer, *block);
  }
  while (slicer.pending.count) follow_value(&slicer, slicer.pending.items[--slicer.pending.count]);
  EACH(write, slicer.writes) slicer.slice.has_work |= !slicer.slice.has_value[*write];
  // Beside a fresh read, plain ones only fetch its address or what it is compared with.
  size_t fresh = 0;
  EACH(poll, slicer.slice.polls) {
    if (is_fresh_read(instruction_at(body, *poll))) slicer.slice.polls.items[fresh++] = *poll;
  }
  if (fresh) slicer.slice.polls.count = fresh;
  return slicer.slice;
}

bool is_on_every_turn(const Body* body, const Loop* loop, BlockId block) {
  EACH(latch, loop->latches) {
    if (!dominates(body, block, *latch)) return false;
  }
  return loop_contains(body, loop, block);
}
