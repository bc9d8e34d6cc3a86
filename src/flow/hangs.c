// A wait hangs if the lane that would end it is in the same wave, and cannot run until it ends.
#include "flow/dataflow.h"
#include "flow/origins.h"
#include "flow/waits.h"

typedef enum { HOLDS_NOBODY, HOLDS_OTHER_WARP, HOLDS_OWN_WARP } Reach;

typedef struct {
  const Wait* wait;
  Guards guards;  // of the loop
  Reach reach;
  const Writer* writer;
} Hang;

static Reach reach_of(unsigned waiter, unsigned other) {
  return waiter / WARP_LANES == other / WARP_LANES ? HOLDS_OWN_WARP : HOLDS_OTHER_WARP;
}

static bool may_differ(Lanes* lanes, ValueId id, unsigned first, unsigned second) {
  Term term = lane_term(lanes, id, first);
  return !same_term(term, lane_term(lanes, id, second)) && !(term.taints & MAY_AGREE);
}

static bool is_guarded_by(const Guards* guards, ValueId condition) {
  EACH(guard, *guards) {
    if (guard->condition == condition) return true;
  }
  return false;
}

// Lanes that enter a wait together, for the same thing, leave it together.
static bool can_get_ahead(Lanes* lanes, const Hang* hang, const Writer* writer, unsigned waiter,
                          unsigned other) {
  if (hang->wait->is_lock) return true;
  if (!(lanes_at(lanes, hang->wait->slice.loop->header) >> other & 1)) return true;
  EACH(input, hang->wait->slice.inputs) {
    if (may_differ(lanes, *input, waiter, other)) return true;
  }
  EACH(guard, hang->guards) {
    if (!is_guarded_by(&writer->guards, guard->condition) &&
        !is_constant(lane_term(lanes, guard->condition, other)) &&
        may_differ(lanes, guard->condition, waiter, other))
      return true;
  }
  return false;
}

// The optimiser may join `if (c) signal(); if (!c) wait();` into one branch, in either order.
static bool passes_by(Lanes* lanes, const Hang* hang, const Writer* writer, unsigned other) {
  return !(lanes_at(lanes, hang->wait->slice.loop->header) >> other & 1) ||
         !can_coincide(lanes, &writer->guards, other, &hang->guards, other);
}

static bool is_held_back(Lanes* lanes, const Hang* hang, const Writer* writer, unsigned waiter,
                         unsigned other) {
  uint64_t width = writer->meeting_width;
  if (waiter == other || (width && waiter / width == other / width)) return false;
  const Body* body = lanes->body;
  if (surely_differ(lane_term(lanes, instruction_at(body, writer->poll)->operands[0], waiter),
                    lane_term(lanes, instruction_at(body, writer->write)->operands[0], other)))
    return false;
  if (writer->place == WRITES_BEFORE) return passes_by(lanes, hang, writer, other);
  return writer->place == WRITES_BESIDE || can_get_ahead(lanes, hang, writer, waiter, other);
}

static void try_writer(Lanes* lanes, Hang* hang, const Writer* writer) {
  const Body* body = lanes->body;
  LaneSet waiters = lanes_at(lanes, block_of(body, writer->poll));
  LaneSet writers = waiters ? lanes_at(lanes, block_of(body, writer->write)) : 0;
  // Guards inside the loop may hold for the two lanes in different turns.
  const Guards* waiting = &hang->guards;
  Guards at_poll = guards_of(body, block_of(body, writer->poll));
  EACH_LANE(waiter, waiters) {
    EACH_LANE(other, writers) {
      if (reach_of(waiter, other) <= hang->reach ||
          !is_held_back(lanes, hang, writer, waiter, other))
        continue;
      bool polls_too = lanes_at(lanes, block_of(body, writer->poll)) >> other & 1;
      bool needs_to_poll = hang->wait->is_lock && polls_too && writer->place >= WRITES_INSIDE;
      if (!can_coincide(lanes, waiting, waiter, &writer->guards, other) ||
          (needs_to_poll && writer->place == WRITES_INSIDE &&
           !can_coincide(lanes, &at_poll, waiter, &at_poll, other)))
        continue;
      hang->reach = reach_of(waiter, other);
      hang->writer = writer;
    }
  }
}

// The tree does not show who ends the wait, so it may be any lane that can get here.
static void try_unseen_writer(Lanes* lanes, Hang* hang) {
  ValueId poll = hang->wait->polls.items[0];
  ValueId address = instruction_at(lanes->body, poll)->operands[0];
  Guards guards = guards_of(lanes->body, block_of(lanes->body, poll));
  LaneSet waiters = lanes_at(lanes, block_of(lanes->body, poll));
  EACH_LANE(waiter, waiters) {
    EACH_LANE(other, waiters) {
      if (waiter == other || reach_of(waiter, other) <= hang->reach ||
          (hang->wait->is_lock &&
           surely_differ(lane_term(lanes, address, waiter), lane_term(lanes, address, other))))
        continue;
      if (can_coincide(lanes, &guards, waiter, &guards, other))
        hang->reach = reach_of(waiter, other);
    }
  }
}

static bool is_volatile_poll(const Body* body, const Wait* wait) {
  EACH(poll, wait->polls) {
    if (instruction_at(body, *poll)->opcode == I_ATOMIC) return false;
  }
  return !wait->is_lock;
}

// A queue's slot, which a ticket chose and some other operation fills or frees. A queue that admits
// only what it can serve has that operation under way, and nothing here can tell whether it does.
static bool is_for_slot(const Body* body, const Hang* hang) {
  const Writer* writer = hang->writer;
  if (writer && writer->place == WRITES_BESIDE) return false;
  Values own = {0};
  Values others = {0};
  ValueId poll = writer ? writer->poll : hang->wait->polls.items[0];
  add_origins(body, instruction_at(body, poll)->operands[0], &own);
  if (writer) add_origins(body, instruction_at(body, writer->write)->operands[0], &others);
  bool has_ticket = false;
  EACH(origin, own) {
    if (has_value(&others, *origin)) return false;
    has_ticket |= is_counting(instruction_at(body, *origin));
  }
  return has_ticket;
}

static void observe_hang(const Inquiry* inquiry, const Hang* hang) {
  const Body* body = inquiry->body;
  const Wait* wait = hang->wait;
  const Writer* writer = hang->writer;
  WaitHazard found = {
      .kind = wait->is_lock ? WAITS_FOR_LOCK : WAITS_FOR_SIGNAL,
      .between_warps = hang->reach == HOLDS_OTHER_WARP,
      .through_volatile = is_volatile_poll(body, wait),
      .has_writer = writer != NULL,
      .object = accessed_location(body, writer ? writer->poll : wait->polls.items[0]).name};
  if (writer) found.writer = place_of_value(body, writer->write);
  if (writer && wait->is_lock && writer->place == WRITES_INSIDE)
    found.kind = WAITS_FOR_RETRIED_LOCK;
  if (is_for_slot(body, hang)) found.kind = WAITS_FOR_SLOT;
  PUSH(*inquiry->found, (Observation){.hazard = {.kind = HAZARD_WAIT,
                                                 .place = place_of_loop(body, wait->slice.loop),
                                                 .wait = found}});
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
        (wait->has_writes ? is_written(inquiry, data) : !data.is_in_argument || !data.member);
  }
  if (is_followed) PUSH(*inquiry->found, (Observation){.hazard = hazard});
}

void observe_waits(const Inquiry* inquiry) {
  Waits waits = find_waits(inquiry);
  if (!waits.count) return;
  VECTOR(Hang) hangs = {0};
  EACH(wait, waits) PUSH(hangs, (Hang){wait, guards_of(inquiry->body, wait->slice.loop->header)});
  Lanes lanes = new_lanes(inquiry->body, inquiry->root);
  while (next_wave(&lanes)) {
    EACH(hang, hangs) {
      const Wait* wait = hang->wait;
      EACH(writer, wait->writers) {
        if (hang->reach < HOLDS_OWN_WARP) try_writer(&lanes, hang, writer);
      }
      if (!wait->has_writes && !inquiry->root->shapes.count && !wait->slice.has_work)
        try_unseen_writer(&lanes, hang);
    }
  }
  EACH(hang, hangs) {
    if (hang->reach) observe_hang(inquiry, hang);
    observe_stale_read(inquiry, hang->wait);
  }
}
