// A wait hangs if the lane that would end it is in the same wave, and cannot run until it ends.
#include "flow/hangs.h"

#include "flow/origins.h"
#include "flow/regions.h"
#include "flow/steady.h"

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

bool can_wait_for(Lanes* lanes, const Hang* hang, const Writer* writer, unsigned waiter,
                  unsigned other) {
  const Body* body = lanes->body;
  return !surely_differ(
             lane_term(lanes, instruction_at(body, writer->poll)->operands[0], waiter),
             lane_term(lanes, instruction_at(body, writer->write)->operands[0], other)) &&
         can_coincide(lanes, &hang->guards, waiter, &writer->guards, other);
}

static bool is_held_back(Lanes* lanes, const Hang* hang, const Writer* writer, unsigned waiter,
                         unsigned other) {
  uint64_t width = writer->meeting_width;
  if (waiter == other || (width && waiter / width == other / width) ||
      !can_wait_for(lanes, hang, writer, waiter, other))
    return false;
  if (writer->place == WRITES_BEFORE) return passes_by(lanes, hang, writer, other);
  return writer->place == WRITES_BESIDE || can_get_ahead(lanes, hang, writer, waiter, other);
}

static bool is_nearer(unsigned reach, unsigned known) { return !known || reach < known; }

static void try_writer(Lanes* lanes, Hang* hang, const Writer* writer) {
  const Body* body = lanes->body;
  unsigned* reach = &hang->reach_by_writer[writer - hang->wait->writers.items];
  if (writer->is_free || *reach == 2) return;
  LaneSet waiters = lanes_at(lanes, block_of(body, writer->poll));
  LaneSet writers = waiters ? lanes_at(lanes, block_of(body, writer->write)) : 0;
  Guards at_poll = guards_of(body, block_of(body, writer->poll));
  EACH_LANE(waiter, waiters) {
    EACH_LANE(other, writers) {
      if (!is_nearer(lanes_holding(waiter, other), *reach) ||
          !is_held_back(lanes, hang, writer, waiter, other))
        continue;
      bool must_poll =
          hang->wait->is_lock && waiters >> other & 1 && writer->place == WRITES_INSIDE;
      if (!must_poll || can_coincide(lanes, &at_poll, waiter, &at_poll, other))
        *reach = lanes_holding(waiter, other);
    }
  }
  if (*reach && is_nearer(*reach, hang->reach)) {
    hang->reach = *reach;
    hang->writer = writer;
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
      if (waiter == other || !is_nearer(lanes_holding(waiter, other), hang->reach) ||
          (hang->wait->is_lock &&
           surely_differ(lane_term(lanes, address, waiter), lane_term(lanes, address, other))))
        continue;
      if (can_coincide(lanes, &guards, waiter, &guards, other))
        hang->reach = lanes_holding(waiter, other);
    }
  }
}

// A lock's word says nothing but "held". This one takes or gives an element.
static bool carries_element(const Body* body, const Wait* wait) {
  ValueId poll = wait->polls.items[0];
  if (instruction_at(body, instruction_at(body, poll)->operands[1])->opcode == I_PARAMETER)
    return true;
  EACH(value, body->values) {
    if (value->is.opcode == I_STORE && value->is.operands[1] == poll) return true;
  }
  return false;
}

// Whether some other count is taken on the way to the ticket, as a queue does to admit its users.
static bool has_admission(const Body* body, const Values* tickets, ValueId poll) {
  EACH(block, body->order) {
    EACH(id, block_at(body, *block)->code) {
      const Instruction* step = instruction_at(body, *id);
      if (is_atomic_write(step) && is_counting(step) && !has_value(tickets, *id) &&
          value_leads_to(body, *id, poll) && dominates(body, *block, block_of(body, poll)))
        return true;
    }
  }
  return false;
}

bool is_for_slot(const Body* body, const Hang* hang) {
  const Writer* writer = hang->writer;
  if (writer && writer->place == WRITES_BESIDE) return false;
  if (!writer && hang->wait->is_lock && carries_element(body, hang->wait)) return true;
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
  bool is_served_later = writer && writer->place >= WRITES_INSIDE;
  return has_ticket && (!is_served_later || has_admission(body, &own, poll));
}

// One that takes a free word or a fixed bit. A compare-exchange may itself pass a turn on, and a
// bit of a map may be claimed for good.
static bool is_plain_lock(const Body* body, const Wait* wait) {
  Steady steady = new_steady(body, false);
  EACH(poll, wait->polls) {
    const Instruction* step = instruction_at(body, *poll);
    if (step->opcode != I_ATOMIC) continue;
    if (step->detail == OP_COMPARE_EXCHANGE &&
        !is_constant(steady_term(&steady, step->operands[2])))
      return false;
    if (step->detail == OP_FETCH_OR && !is_constant(steady_term(&steady, step->operands[1])))
      return false;
  }
  return wait->is_lock;
}

Hangs find_hangs(const Inquiry* inquiry) {
  Hangs hangs = {0};
  EACH(wait, inquiry->waits) {
    PUSH(hangs, (Hang){.wait = wait,
                       .guards = guards_of(inquiry->body, wait->slice.loop->header),
                       .reach_by_writer = allocate(wait->writers.count * sizeof(unsigned))});
  }
  if (!hangs.count) return hangs;
  Lanes lanes = new_lanes(inquiry->body, inquiry->root);
  while (next_wave(&lanes)) {
    EACH(hang, hangs) {
      const Wait* wait = hang->wait;
      if (is_within(inquiry->body, block_at(inquiry->body, wait->slice.loop->header)->frame,
                    IS_IN_TURNS))
        continue;
      EACH(writer, wait->writers) try_writer(&lanes, hang, writer);
      if (!wait->writers.count && !wait->slice.has_work &&
          (!inquiry->root->shapes.count || is_plain_lock(inquiry->body, wait)))
        try_unseen_writer(&lanes, hang);
    }
  }
  EACH(hang, hangs) {
    if (hang->reach > WARP_LANES && function_in(inquiry->body, 0)->flags & IS_SPREAD)
      hang->reach = 0;
  }
  return hangs;
}
