// A relaxed store to a flag while a plain store may still be on its way, and the readers that test
// a flag and then read data. Kernels meet by the names of their memory, since nothing else is
// shared.
#include "base/map.h"
#include "flow/dataflow.h"
#include "flow/locations.h"
#include "flow/observations.h"

enum { MOST_STORES = 64 };

typedef struct {
  Location stored[MOST_STORES];
  size_t count;
  uint8_t* bits;  // by ValueId: 1 more than the index in `stored`
} Stores;

static uint64_t pair_key(const char* flag, const char* data) {
  return mix(hash_slice(slice_of(flag)), hash_slice(slice_of(data)));
}

static bool is_plain_global(const Body* body, ValueId id, Opcode opcode) {
  const Instruction* access = instruction_at(body, id);
  if (access->opcode != opcode || access->flags & IS_VOLATILE) return false;
  Location location = accessed_location(body, id);
  return !location.is_shared && !location.is_private;
}

static Stores* find_stores(const Inquiry* inquiry) {
  Stores* stores = NEW(Stores);
  stores->bits = allocate(inquiry->body->values.count);
  EACH(access, inquiry->accesses) {
    if (!is_plain_global(inquiry->body, *access, I_STORE)) continue;
    Location location = accessed_location(inquiry->body, *access);
    size_t index = 0;
    while (index < stores->count && !equal(stores->stored[index].name, location.name)) index++;
    if (index == MOST_STORES) continue;
    stores->stored[index] = location;
    stores->count += index == stores->count;
    stores->bits[*access] = (uint8_t)(index + 1);
  }
  return stores;
}

static uint64_t track_pending(const Dataflow* flow, ValueId value, uint64_t pending) {
  const Stores* stores = flow->context;
  const Instruction* step = instruction_at(flow->body, value);
  if (stores->bits[value]) return pending | 1ULL << (stores->bits[value] - 1);
  bool releases = step->order >= ORDER_RELEASE;
  // A function whose body is not known may hold a fence.
  bool may_fence = step->opcode == I_CALL && (step->detail & DOES_FENCE || step->flags & BY_NAME);
  return releases || may_fence ? 0 : pending;
}

static bool* find_used_values(const Body* body) {
  bool* used = allocate(body->values.count);
  EACH(block, body->blocks) used[block->condition] = true;
  EACH(value, body->values) {
    for (size_t i = 0; i < 3; i++) used[value->is.operands[i]] = true;
  }
  return used;
}

static void observe_flags(const Inquiry* inquiry) {
  const Body* body = inquiry->body;
  const Stores* stores = find_stores(inquiry);
  if (!stores->count) return;
  const bool* used = find_used_values(body);
  EACH(access, inquiry->accesses) {
    const Instruction* step = instruction_at(body, *access);
    if (step->opcode != I_ATOMIC || step->order >= ORDER_RELEASE || used[*access] ||
        (step->detail != OP_STORE && step->detail != OP_EXCHANGE))
      continue;
    // A store of an earlier turn belongs to an earlier piece of work.
    Dataflow own = {body, track_pending, join_by_union, block_of(body, *access), stores};
    start_at_block(&own, ENTRY_BLOCK, 0);
    solve(&own);
    uint64_t pending = 0;
    Location flag = accessed_location(body, *access);
    if (!state_before(&own, *access, &pending) || flag.is_shared) continue;
    for (size_t i = 0; i < stores->count; i++) {
      if (!(pending >> i & 1) || equal(stores->stored[i].name, flag.name)) continue;
      Hazard hazard = {.kind = HAZARD_PUBLICATION,
                       .place = place_of_value(body, *access),
                       .publication = {flag.name, stores->stored[i].name}};
      PUSH(*inquiry->found,
           (Observation){SAW_PUBLICATION, pair_key(flag.name, stores->stored[i].name), hazard});
    }
  }
}

// The fresh reads that a condition is computed from.
static void add_tested(const Body* body, ValueId id, unsigned depth, Values* tested) {
  enum { DEEPEST = 8 };
  const Value* value = &body->values.items[id];
  if (!id || depth >= DEEPEST) return;
  if (is_fresh_read(&value->is)) PUSH(*tested, id);
  if (is_access(&value->is)) return;
  for (size_t i = 0; i < 2; i++) add_tested(body, value->is.operands[i], depth + 1, tested);
  EACH(input, value->inputs) add_tested(body, input->value, depth + 2, tested);
}

static bool has_varying_index(const Body* body, ValueId address) {
  const Instruction* step = instruction_at(body, address);
  return step->opcode == I_ARITHMETIC && step->detail == A_INDEX &&
         instruction_at(body, step->operands[1])->opcode != I_CONSTANT;
}

// An element that a thread both reads and stores by one computed index is its own.
static Values reads_of_others(const Inquiry* inquiry) {
  bool* is_stored = allocate(inquiry->body->values.count);
  EACH(access, inquiry->accesses) {
    const Instruction* step = instruction_at(inquiry->body, *access);
    is_stored[step->operands[0]] |=
        step->opcode == I_STORE && has_varying_index(inquiry->body, step->operands[0]);
  }
  Values reads = {0};
  EACH(access, inquiry->accesses) {
    const Instruction* step = instruction_at(inquiry->body, *access);
    if (step->opcode == I_LOAD && !is_stored[step->operands[0]]) PUSH(reads, *access);
  }
  return reads;
}

static void observe_readers(const Inquiry* inquiry) {
  const Body* body = inquiry->body;
  Values reads = reads_of_others(inquiry);
  Map seen = {0};
  EACH(block, body->order) {
    Values tested = {0};
    add_tested(body, block_at(body, *block)->condition, 0, &tested);
    EACH(test, tested) {
      const char* flag = accessed_location(body, *test).name;
      EACH(access, reads) {
        if (block_of(body, *access) == *block ||
            !block_leads_to(body, *block, block_of(body, *access)))
          continue;
        uint64_t key = pair_key(flag, accessed_location(body, *access).name);
        if (set_add(&seen, KEY_OF(key)))
          PUSH(*inquiry->found, (Observation){SAW_SUBSCRIPTION, key});
      }
    }
  }
}

void observe_publications(const Inquiry* inquiry) {
  observe_flags(inquiry);
  observe_readers(inquiry);
}
