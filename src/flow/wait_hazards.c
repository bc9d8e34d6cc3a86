// What is reported of a wait: that it hangs, with a remedy, and that it orders nothing after it.
#include "flow/dataflow.h"
#include "flow/remedies.h"

static bool is_volatile_poll(const Body* body, const Wait* wait) {
  EACH(poll, wait->polls) {
    if (instruction_at(body, *poll)->opcode == I_ATOMIC) return false;
  }
  return !wait->is_lock;
}

// A write just before a `break` is past the loop in the graph, and inside it as the user sees it.
static bool is_written_inside(const Body* body, const Wait* wait, const Writer* writer) {
  if (writer->place != WRITES_AFTER) return writer->place == WRITES_INSIDE;
  Region spot = spot_of_loop(body, wait->slice.loop);
  const Statement* loop = statement_around(&function_in(body, spot.frame)->outline, spot.span);
  return is_loop_statement(loop) &&
         region_holds(body, (Region){spot.frame, loop->span}, spot_of_value(body, writer->write));
}

static void observe_hang(const Inquiry* inquiry, const Hang* hang, Proposal proposal) {
  const Body* body = inquiry->body;
  const Wait* wait = hang->wait;
  const Writer* writer = hang->writer;
  WaitHazard found = {
      .kind = wait->is_lock ? WAITS_FOR_LOCK : WAITS_FOR_SIGNAL,
      .between_warps = hang->reach > WARP_LANES,
      .through_volatile = is_volatile_poll(body, wait),
      .has_writer = writer != NULL,
      .object = accessed_location(body, writer ? writer->poll : wait->polls.items[0]).name};
  if (writer) found.writer = place_of_value(body, writer->write);
  if (writer && wait->is_lock && is_written_inside(body, wait, writer))
    found.kind = WAITS_FOR_RETRIED_LOCK;
  if (is_for_slot(body, hang)) found.kind = WAITS_FOR_SLOT;
  PUSH(*inquiry->found, (Observation){.hazard = {.kind = HAZARD_WAIT,
                                                 .place = place_of_loop(body, wait->slice.loop),
                                                 .wait = found},
                                      .proposal = proposal});
}

static uint64_t clear_at_acquire(const Dataflow* flow, ValueId value, uint64_t state) {
  const Instruction* step = instruction_at(flow->body, value);
  bool acquires =
      step->order != ORDER_NONE && step->order != ORDER_RELAXED && step->order != ORDER_RELEASE;
  return acquires || (step->opcode == I_CALL && step->detail & DOES_FENCE) ? 0 : state;
}

static bool is_written(const Inquiry* inquiry, Location location) {
  EACH(access, inquiry->accesses) {
    if (instruction_at(inquiry->body, *access)->opcode == I_STORE &&
        may_overlap(location, accessed_location(inquiry->body, *access)))
      return true;
  }
  return false;
}

static void observe_stale_read(const Inquiry* inquiry, const Wait* wait) {
  const Body* body = inquiry->body;
  Location flag = accessed_location(body, wait->polls.items[0]);
  if (!is_volatile_poll(body, wait) || flag.is_shared || wait->slice.has_work) return;
  Dataflow flow = {.body = body,
                   .step = clear_at_acquire,
                   .join = join_by_union,
                   .within_turn_of = wait->slice.loop->header};
  start_after_loop(&flow, wait->slice.loop, 1);
  solve(&flow);
  Hazard hazard = {.kind = HAZARD_STALE_READ,
                   .place = place_of_loop(body, wait->slice.loop),
                   .stale_read = {flag.name}};
  bool is_followed = false;
  EACH(access, inquiry->accesses) {
    const Instruction* step = instruction_at(body, *access);
    Location data = accessed_location(body, *access);
    uint64_t unfenced = 0;
    if (step->opcode == I_ATOMIC || step->flags & IS_VOLATILE || data.is_shared ||
        data.is_private || !state_before(&flow, *access, &unfenced) || !unfenced)
      continue;
    is_followed = true;
    // Where the root holds the writer too, it shows which data goes with the flag.
    hazard.stale_read.reads_data |=
        step->opcode == I_LOAD &&
        (wait->writers.count ? is_written(inquiry, data) : !data.is_in_argument || !data.member);
  }
  if (is_followed) PUSH(*inquiry->found, (Observation){.hazard = hazard});
}

void observe_waits(const Inquiry* inquiry) {
  Hangs hangs = find_hangs(inquiry);
  bool any_hangs = false;
  EACH(hang, hangs) any_hangs |= hang->reach != 0;
  Case facts = any_hangs ? open_case(inquiry, &hangs) : (Case){0};
  const Plan* plans = any_hangs ? plan_remedies(&facts) : NULL;
  EACH(hang, hangs) {
    if (plans && hang->reach) observe_hang(inquiry, hang, plans[hang - hangs.items].proposal);
    observe_stale_read(inquiry, hang->wait);
  }
}
