#include "flow/protocols.h"

#include "flow/dataflow.h"
#include "flow/origins.h"
#include "flow/steady.h"

// What may be so on the ways from a wait. A lock may be freed by several writes, so those after the
// first still count, until the next lock is taken.
enum { HELD = 1, FREED = 2, NESTED = 4 };

typedef struct {
  const Inquiry* inquiry;
  const Hangs* hangs;
  const Hang* hang;
  Steady steady;
  Values polls;  // of every wait on the same object
  Values releases;
} Reading;

static Term address_term(Reading* reading, ValueId access) {
  return steady_term(&reading->steady, instruction_at(reading->inquiry->body, access)->operands[0]);
}

// Whether it is computed from indices and arguments alone.
static bool is_plain(const Body* body, ValueId id, unsigned depth) {
  enum { DEEPEST = 12 };
  const Instruction* step = instruction_at(body, id);
  if (!is_pure(step)) return step->opcode <= I_SPECIAL;
  return depth < DEEPEST && is_plain(body, step->operands[0], depth + 1) &&
         is_plain(body, step->operands[1], depth + 1);
}

static bool may_be_same_word(Reading* reading, ValueId first, ValueId second) {
  const Body* body = reading->inquiry->body;
  Term one = address_term(reading, first);
  Term other = address_term(reading, second);
  if (same_term(one, other)) return true;
  // Past a loop that takes locks, its variables have moved on to the lock that was taken last.
  const Loop* spin = block_at(body, block_of(body, first))->loop;
  bool is_later =
      spin && spin->parent && !loop_contains(body, spin->parent, block_of(body, second));
  return (is_later || !surely_differ(one, other)) &&
         may_overlap(accessed_location(body, first), accessed_location(body, second)) &&
         !(is_plain(body, instruction_at(body, first)->operands[0], 0) &&
           is_plain(body, instruction_at(body, second)->operands[0], 0));
}

static uint64_t track_holding(const Dataflow* flow, ValueId value, uint64_t state) {
  const Reading* reading = flow->context;
  const Instruction* step = instruction_at(flow->body, value);
  if (has_value(&reading->polls, value)) return state & (HELD | NESTED) ? NESTED : 0;
  if (has_value(&reading->releases, value) && state & HELD) return (state & NESTED) | FREED;
  bool is_barrier =
      is_meeting(step) && is_constant_value(flow->body, step->operands[2], WHOLE_BLOCK);
  return is_barrier ? 0 : state;
}

static void add_releases(Reading* reading, Protocol* protocol) {
  const Body* body = reading->inquiry->body;
  const Wait* wait = reading->hang->wait;
  EACH(writer, wait->writers) {
    if (!wait->is_lock || may_be_same_word(reading, writer->poll, writer->write))
      PUSH(reading->releases, writer->write);
  }
  Dataflow flow = {.body = body, .step = track_holding, .join = join_by_union, .context = reading};
  start_after_loop(&flow, wait->attempts, HELD);
  solve(&flow);
  EACH(release, reading->releases) {
    BlockId block = block_of(body, *release);
    uint64_t state = 0;
    state_before(&flow, *release, &state);
    bool is_inside = loop_contains(body, wait->attempts, block);
    bool follows = is_inside || block_leads_to(body, wait->attempts->header, block);
    if (!is_inside && !(follows ? state : state & (HELD | NESTED))) continue;
    PUSH(protocol->steps, *release);
    while (!follows && protocol->loop->parent && !loop_contains(body, protocol->loop, block))
      protocol->loop = protocol->loop->parent;
  }
}

static Values guard_origins(const Reading* reading) {
  Values origins = {0};
  EACH(guard, reading->hang->guards)
    add_origins(reading->inquiry->body, guard->condition, &origins);
  return origins;
}

// Another use of the same lock frees it before any lane here can be waiting.
static bool follows_an_acquire(const Reading* reading, const Writer* writer) {
  const Body* body = reading->inquiry->body;
  EACH(access, reading->inquiry->accesses) {
    bool acquires =
        has_value(&reading->polls, *access) ||
        (is_atomic_write(instruction_at(body, *access)) && !has_value(&reading->releases, *access));
    if (acquires && *access != writer->write && value_leads_to(body, *access, writer->write) &&
        may_overlap(accessed_location(body, *access), accessed_location(body, writer->write)))
      return true;
  }
  return false;
}

// The try by which the writer took the word that it frees, where that is another lock; else 0.
static ValueId other_lock_of(Reading* reading, const Writer* writer) {
  const Body* body = reading->inquiry->body;
  EACH(other, *reading->hangs) {
    EACH(poll, other->wait->polls) {
      if (other != reading->hang && other->wait->is_lock &&
          dominates(body, other->wait->attempts->header, block_of(body, writer->write)) &&
          may_be_same_word(reading, *poll, writer->write))
        return *poll;
    }
  }
  return 0;
}

static bool is_ended_only_by_holders(Reading* reading, Protocol* protocol) {
  add_releases(reading, protocol);
  bool frees_its_own = protocol->steps.count && reading->hang->wait->is_lock;
  EACH(writer, reading->hang->wait->writers) {
    if (!reach_of_writer(reading->hang, writer) || has_value(&protocol->steps, writer->write) ||
        has_value(&reading->polls, writer->write))
      continue;
    if (!follows_an_acquire(reading, writer)) return false;
    if (writer->place != WRITES_AFTER || has_value(&reading->releases, writer->write)) continue;
    ValueId taken = frees_its_own ? other_lock_of(reading, writer) : 0;
    if (!taken) return false;
    if (!value_leads_to(reading->inquiry->body, taken, writer->poll)) continue;
    PUSH(protocol->steps, taken);
    PUSH(protocol->steps, writer->write);
  }
  return protocol->steps.count;
}

static bool read_lock(Reading* reading, Protocol* protocol) {
  const Body* body = reading->inquiry->body;
  if (!is_ended_only_by_holders(reading, protocol)) return false;
  // A lock of the same kind that was only tried for is held here too.
  Location lock = accessed_location(body, reading->hang->wait->polls.items[0]);
  Values origins = guard_origins(reading);
  EACH(origin, origins) {
    if (may_overlap(lock, accessed_location(body, *origin)) && !has_value(&reading->polls, *origin))
      PUSH(protocol->steps, *origin);
  }
  return true;
}

// Whether a writer finds the word by a ticket from another counter, as at the two ends of a queue.
static bool has_other_end(Reading* reading, const Values* tickets) {
  const Body* body = reading->inquiry->body;
  EACH(writer, reading->hang->wait->writers) {
    Values origins = {0};
    add_origins(body, instruction_at(body, writer->write)->operands[0], &origins);
    EACH(origin, origins) {
      bool is_known = !is_counting(instruction_at(body, *origin));
      EACH(ticket, *tickets) is_known |= may_be_same_word(reading, *ticket, *origin);
      if (!is_known) return true;
    }
  }
  return false;
}

// An arrival at a barrier looks like a ticket, but it is made at the very word that is polled.
static bool read_ticket(Reading* reading, Protocol* protocol) {
  const Wait* wait = reading->hang->wait;
  Values tickets = {0};
  EACH(input, wait->slice.inputs) add_origins(reading->inquiry->body, *input, &tickets);
  EACH(ticket, tickets) {
    EACH(poll, wait->polls) {
      if (may_be_same_word(reading, *ticket, *poll)) return false;
    }
  }
  if (!tickets.count || has_other_end(reading, &tickets) ||
      !is_ended_only_by_holders(reading, protocol))
    return false;
  EACH(ticket, tickets) PUSH(protocol->steps, *ticket);
  return true;
}

// Whether the thread that finds the word free never comes to the wait.
static bool only_losers_wait(const Reading* reading, ValueId claim) {
  const Body* body = reading->inquiry->body;
  const Instruction* step = instruction_at(body, claim);
  Steady winner = new_steady(body, false);
  winner.terms[claim] = step->detail == OP_COMPARE_EXCHANGE
                            ? steady_term(&winner, step->operands[2])
                            : constant_term(0);
  winner.known[claim] = true;
  EACH(guard, reading->hang->guards) {
    Term fact = as_fact(steady_term(&winner, guard->condition), guard->truth);
    if (is_constant(fact) && !fact.offset) return true;
  }
  return false;
}

static bool read_claim(const Reading* reading, Protocol* protocol) {
  const Body* body = reading->inquiry->body;
  Values claims = guard_origins(reading);
  EACH(claim, claims) {
    if (is_counting(instruction_at(body, *claim)) || !only_losers_wait(reading, *claim)) continue;
    bool covers_all = true;
    protocol->steps = (Values){0};
    PUSH(protocol->steps, *claim);
    EACH(writer, reading->hang->wait->writers) {
      bool follows = value_leads_to(body, *claim, writer->write);
      if (follows) PUSH(protocol->steps, writer->write);
      covers_all &= follows || !reach_of_writer(reading->hang, writer);
    }
    if (covers_all) return true;
  }
  return false;
}

Protocol protocol_of(const Inquiry* inquiry, const Hangs* hangs, const Hang* hang) {
  const Body* body = inquiry->body;
  const Wait* wait = hang->wait;
  Reading reading = {inquiry, hangs, hang, new_steady(body, false)};
  Location object = accessed_location(body, wait->polls.items[0]);
  EACH(other, *hangs) {
    EACH(poll, other->wait->polls) {
      if (may_overlap(object, accessed_location(body, *poll))) PUSH(reading.polls, *poll);
    }
  }
  Protocol protocol = {.loop = wait->attempts};
  if (is_for_slot(body, hang)) return protocol;
  protocol.is_first_come =
      (wait->is_lock ? read_lock(&reading, &protocol) : read_ticket(&reading, &protocol)) ||
      read_claim(&reading, &protocol);
  if (!protocol.is_first_come) protocol = (Protocol){.loop = wait->attempts};
  return protocol;
}
