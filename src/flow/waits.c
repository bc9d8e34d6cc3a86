#include "flow/waits.h"

#include "flow/dataflow.h"
#include "flow/origins.h"
#include "flow/pools.h"
#include "flow/solo.h"

// A mask of the lanes that happen to be active holds nobody up.
static uint64_t width_of_meeting(const Body* body, const Instruction* step) {
  if (!is_meeting(step)) return 0;
  const Instruction* group = instruction_at(body, step->operands[2]);
  if (group->opcode == I_COLLECTIVE && group->detail == C_ACTIVE_MASK) return 0;
  if (group->opcode != I_CONSTANT) return WARP_LANES;
  if (!(step->flags & HAS_MASK)) return (uint64_t)group->number;
  return (uint32_t)group->number == UINT32_MAX ? WARP_LANES : 0;
}

static uint64_t widen_by_meeting(const Dataflow* flow, ValueId value, uint64_t width) {
  uint64_t own = width_of_meeting(flow->body, instruction_at(flow->body, value));
  return own > width ? own : width;
}

static Dataflow meetings_flow(const Body* body, BlockId within_turn_of) {
  return (Dataflow){.body = body,
                    .step = widen_by_meeting,
                    .join = join_by_least,
                    .within_turn_of = within_turn_of};
}

// So many lanes in a row meet in every turn, and so leave the loop together.
static uint64_t width_in_step(const Inquiry* inquiry, const Loop* loop) {
  uint64_t widest = 0;
  EACH(meeting, inquiry->meetings) {
    uint64_t width = width_of_meeting(inquiry->body, instruction_at(inquiry->body, *meeting));
    if (width > widest && is_on_every_turn(inquiry->body, loop, block_of(inquiry->body, *meeting)))
      widest = width;
  }
  return widest;
}

static bool is_used(const Body* body, const ExitSlice* slice, ValueId id) {
  EACH(block, slice->loop->blocks) {
    if (slice->has_branch[*block] && block_at(body, *block)->condition == id) return true;
    EACH(user, block_at(body, *block)->code) {
      const Value* value = &body->values.items[*user];
      bool uses = value->is.operands[0] == id || value->is.operands[1] == id;
      EACH(input, value->inputs) uses |= input->value == id;
      if (uses && slice->has_value[*user]) return true;
    }
  }
  return false;
}

// A write to what the loop polls, whose result decides whether a loop ends.
static bool takes_lock(const Body* body, const Wait* wait, const ExitSlice* slice, ValueId id) {
  if (!is_atomic_write(instruction_at(body, id)) || !has_value(&slice->polls, id)) return false;
  EACH(poll, wait->polls) {
    if (may_overlap(accessed_location(body, *poll), accessed_location(body, id)))
      return is_used(body, slice, id);
  }
  return false;
}

static bool has_attempt(const Body* body, const Wait* wait, const ExitSlice* slice) {
  EACH(poll, slice->polls) {
    if (takes_lock(body, wait, slice, *poll)) return true;
  }
  return false;
}

// State 1: the lane has not yet met the others.
static uint64_t clear_at_meeting(const Dataflow* flow, ValueId value, uint64_t state) {
  const ExitSlice* attempts = flow->context;
  BlockId block = block_of(flow->body, value);
  bool pins = is_meeting(instruction_at(flow->body, value)) &&
              is_on_every_turn(flow->body, attempts->loop, block);
  return pins ? 0 : state;
}

// Whether a lock's winner meets the losers again, inside the loop, after this write. That is what
// keeps the optimiser from moving the write past the loop.
static bool is_pinned(const Body* body, const ExitSlice* attempts, ValueId write) {
  Dataflow flow = {
      .body = body, .step = clear_at_meeting, .join = join_by_union, .context = attempts};
  start_after_value(&flow, write, 1);
  solve(&flow);
  uint64_t state = 0;
  EACH(block, attempts->loop->blocks) {
    const BlockId* successors = block_at(body, *block)->successors;
    for (size_t side = 0; side < 2 && successors[side]; side++) {
      if (!loop_contains(body, attempts->loop, successors[side]) && flow.reached &&
          flow.reached[successors[side]])
        state |= flow.states[successors[side]];
    }
  }
  return !state;
}

typedef struct {
  const Inquiry* inquiry;
  Wait* wait;
  const Values* cycle;
  ExitSlice attempts;  // of the loop that tries the lock: this one, or one around it
  Dataflow after;
} WriterSearch;

// A meeting that all waiters pass cannot be copied into branches, so whatever its mask, the whole
// wave has done with the write by then.
static uint64_t width_before(const Inquiry* inquiry, ValueId write, BlockId header) {
  const Body* body = inquiry->body;
  EACH(meeting, inquiry->meetings) {
    if (value_leads_to(body, write, *meeting) && dominates(body, block_of(body, *meeting), header))
      return WIDEST_WAVE;
  }
  Dataflow flow = meetings_flow(body, block_of(body, write));
  start_after_value(&flow, write, 0);
  solve(&flow);
  return flow.reached && flow.reached[header] ? flow.states[header] : 0;
}

// Whether the write frees a lock that another voted loop took, and so never outlasts that loop.
static bool is_in_voted_loop(const Body* body, const Wait* wait, ValueId write) {
  for (const Loop* loop = block_at(body, block_of(body, write))->loop; loop; loop = loop->parent) {
    if (loop_contains(body, loop, wait->slice.loop->header)) return false;
    ExitSlice slice = slice_exits(body, loop);
    if (has_attempt(body, wait, &slice)) return is_pinned(body, &slice, write);
  }
  return false;
}

// Returns false if no lane can be held back from the write.
static bool place_writer(const WriterSearch* search, Writer* writer) {
  const Body* body = search->inquiry->body;
  const Wait* wait = search->wait;
  const Loop* loop = wait->slice.loop;
  BlockId block = block_of(body, writer->write);
  if (wait->is_lock && loop_contains(body, search->attempts.loop, block)) {
    writer->place = WRITES_INSIDE;
    return !is_pinned(body, &search->attempts, writer->write);
  }
  if (loop_contains(body, loop, block)) {
    writer->place = WRITES_INSIDE;
    return must_leave_after(body, &wait->slice, block);
  }
  if (block_leads_to(body, loop->header, block)) {
    writer->place = WRITES_AFTER;
    state_before(&search->after, writer->write, &writer->meeting_width);
  } else if (block_leads_to(body, block, loop->header)) {
    writer->place = WRITES_BEFORE;
    writer->meeting_width = width_before(search->inquiry, writer->write, loop->header);
  } else {
    writer->place = WRITES_BESIDE;
  }
  return writer->meeting_width < WIDEST_WAVE &&
         !(wait->is_lock && is_in_voted_loop(body, wait, writer->write));
}

// Lanes are compared within one turn of a loop. A write past the loop comes some turns later, so
// the test that ended the loop says nothing of the turn in which others wait.
static Guards guards_of_writer(const Body* body, const Wait* wait, BlockId block) {
  const Loop* left = NULL;
  for (const Loop* loop = wait->slice.loop->parent; loop && !loop_contains(body, loop, block);
       loop = loop->parent)
    left = loop;
  Guards all = guards_of(body, block);
  Guards kept = {0};
  EACH(guard, all) {
    if (!left || !loop_contains(body, left, block_of(body, guard->condition))) PUSH(kept, *guard);
  }
  return kept;
}

static void add_writer(const WriterSearch* search, ValueId write) {
  const Body* body = search->inquiry->body;
  Wait* wait = search->wait;
  const Instruction* step = instruction_at(body, write);
  if ((step->opcode != I_STORE && !is_atomic_write(step)) || has_value(search->cycle, write) ||
      (wait->is_lock && takes_lock(body, wait, &search->attempts, write)))
    return;
  Location written = accessed_location(body, write);
  EACH(poll, wait->polls) {
    if (!may_overlap(written, accessed_location(body, *poll))) continue;
    Writer writer = {.write = write, .poll = *poll};
    writer.is_free = !place_writer(search, &writer);
    uint64_t in_step = width_in_step(search->inquiry, wait->slice.loop);
    if (writer.place >= WRITES_INSIDE && in_step > writer.meeting_width)
      writer.meeting_width = in_step;
    writer.guards = guards_of_writer(body, wait, block_of(body, write));
    PUSH(wait->writers, writer);
  }
}

static void find_writers(const Inquiry* inquiry, Wait* wait, const Values* cycle) {
  const Body* body = inquiry->body;
  const Loop* loop = wait->slice.loop;
  WriterSearch search = {inquiry, wait, cycle, wait->slice, meetings_flow(body, loop->header)};
  wait->is_lock = has_attempt(body, wait, &wait->slice);
  // Test, and test and set.
  if (!wait->is_lock && loop->parent) {
    search.attempts = slice_exits(body, loop->parent);
    wait->is_lock = has_attempt(body, wait, &search.attempts);
  }
  wait->attempts = wait->is_lock ? search.attempts.loop : loop;
  start_after_loop(&search.after, loop, 0);
  solve(&search.after);
  EACH(access, inquiry->accesses) add_writer(&search, *access);
}

void find_waits(Inquiry* inquiry) {
  EACH(loop, inquiry->body->loops) {
    if (!(inquiry->root->routine->effects & (DOES_POLL | DOES_FENCE)) ||
        width_in_step(inquiry, *loop) == WHOLE_BLOCK)
      continue;
    Wait wait = {.slice = slice_exits(inquiry->body, *loop)};
    Stall stall = find_stall(inquiry->body, &wait.slice);
    if (stall.verdict == LOOP_TOO_LARGE) PUSH(inquiry->unread_loops, *loop);
    if (stall.verdict == LOOP_ADVANCES) stall = find_pool_stall(inquiry, &wait.slice);
    if (stall.verdict != LOOP_WAITS) continue;
    EACH(poll, wait.slice.polls) {
      if (has_value(&stall.steps, *poll)) PUSH(wait.polls, *poll);
    }
    find_writers(inquiry, &wait, &stall.steps);
    PUSH(inquiry->waits, wait);
  }
}
