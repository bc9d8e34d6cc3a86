#include "flow/graph.h"

static bool is_doomed(const Body* body, BlockId id) {
  enum { LONGEST_WAY = 8 };
  for (int steps = 0; id && steps < LONGEST_WAY; steps++) {
    const Block* block = block_at(body, id);
    if (block->traps || block->successors[1]) return block->traps;
    id = block->successors[0];
  }
  return false;
}

static void drop_ways_to_traps(Body* body) {
  for (size_t id = body->blocks.count; id-- > ENTRY_BLOCK;) {
    Block* block = &body->blocks.items[id];
    for (size_t side = 0; side < 2 && block->successors[1]; side++) {
      if (!is_doomed(body, block->successors[side])) continue;
      block->successors[0] = block->successors[!side];
      block->successors[1] = block->condition = 0;
    }
  }
}

// A graph as lists of edges, so that one routine finds dominators in both directions.
typedef struct {
  Blocks* forward;
  Blocks* backward;
  size_t size;
} Edges;

static Edges new_edges(size_t size) {
  return (Edges){allocate(size * sizeof(Blocks)), allocate(size * sizeof(Blocks)), size};
}

static void add_edge(Edges* edges, BlockId from, BlockId to) {
  PUSH(edges->forward[from], to);
  PUSH(edges->backward[to], from);
}

static Blocks reverse_postorder(const Edges* edges, BlockId start) {
  size_t* next = allocate(edges->size * sizeof(size_t));
  bool* seen = allocate(edges->size);
  Blocks stack = {0};
  Blocks order = {0};
  PUSH(stack, start);
  seen[start] = true;
  while (stack.count) {
    BlockId top = LAST(stack);
    const Blocks* targets = &edges->forward[top];
    if (next[top] == targets->count) {
      PUSH(order, stack.items[--stack.count]);
      continue;
    }
    // The last successor first, so that the order follows the source.
    BlockId target = targets->items[targets->count - ++next[top]];
    if (!seen[target]) PUSH(stack, target);
    seen[target] = true;
  }
  for (size_t i = 0; i < order.count / 2; i++) {
    BlockId early = order.items[i];
    order.items[i] = order.items[order.count - 1 - i];
    order.items[order.count - 1 - i] = early;
  }
  return order;
}

static size_t meet(const size_t* parents, size_t left, size_t right) {
  while (left != right) {
    while (left > right) left = parents[left];
    while (right > left) right = parents[right];
  }
  return left;
}

// Cooper, Harvey and Kennedy's iteration, on ranks. The result is by block.
static BlockId* find_dominators(const Edges* edges, const Blocks* order) {
  size_t* ranks = allocate(edges->size * sizeof(size_t));
  size_t* parents = allocate((order->count + 1) * sizeof(size_t));
  for (size_t i = 0; i < order->count; i++) ranks[order->items[i]] = i + 1;
  parents[1] = 1;
  for (bool changed = true; changed;) {
    changed = false;
    for (size_t rank = 2; rank <= order->count; rank++) {
      size_t parent = 0;
      EACH(source, edges->backward[order->items[rank - 1]]) {
        size_t other = ranks[*source];
        if (parents[other]) parent = parent ? meet(parents, parent, other) : other;
      }
      changed |= parent != parents[rank];
      parents[rank] = parent;
    }
  }
  BlockId* dominators = allocate(edges->size * sizeof(BlockId));
  for (size_t rank = 2; rank <= order->count; rank++)
    dominators[order->items[rank - 1]] = order->items[parents[rank] - 1];
  return dominators;
}

static void find_loop(Body* body, BlockId header, BlockId* marks) {
  Loop loop = {.header = header, .parent = block_at(body, header)->loop};
  EACH(source, block_at(body, header)->predecessors) {
    if (is_back_edge(body, *source, header)) PUSH(loop.latches, *source);
  }
  if (!loop.latches.count) return;
  Loop* kept = NEW(Loop);
  *kept = loop;
  Blocks pending = {0};
  EACH(latch, loop.latches) PUSH(pending, *latch);
  uint32_t first = block_at(body, header)->rank;
  uint32_t last = first;
  marks[header] = header;
  while (pending.count) {
    BlockId id = pending.items[--pending.count];
    const Block* block = block_at(body, id);
    // A goto into the middle of a loop comes from before its header.
    if (marks[id] == header || block->rank < first) continue;
    marks[id] = header;
    last = block->rank > last ? block->rank : last;
    EACH(source, block->predecessors) PUSH(pending, *source);
  }
  for (uint32_t rank = first; rank <= last; rank++) {
    BlockId id = body->order.items[rank - 1];
    if (marks[id] != header) continue;
    PUSH(kept->blocks, id);
    body->blocks.items[id].loop = kept;
  }
  PUSH(body->loops, kept);
}

// Block 0 stands for the end. A loop that nothing leaves ends there too.
static void find_post_dominators(Body* body) {
  Edges edges = new_edges(body->blocks.count);
  EACH(id, body->order) {
    const Block* block = block_at(body, *id);
    add_edge(&edges, block->successors[0], *id);
    if (block->successors[1]) add_edge(&edges, block->successors[1], *id);
  }
  EACH(loop, body->loops) {
    bool has_exit = false;
    EACH(id, (*loop)->blocks) has_exit |= leaves_loop(body, *loop, *id);
    if (!has_exit) add_edge(&edges, 0, (*loop)->header);
  }
  Blocks order = reverse_postorder(&edges, 0);
  const BlockId* dominators = find_dominators(&edges, &order);
  EACH(id, body->order) body->blocks.items[*id].post_dominator = dominators[*id];
}

void analyse_graph(Body* body) {
  drop_ways_to_traps(body);
  Edges edges = new_edges(body->blocks.count);
  for (BlockId id = ENTRY_BLOCK; id < body->blocks.count; id++) {
    const BlockId* successors = block_at(body, id)->successors;
    for (size_t side = 0; side < 2 && successors[side]; side++)
      add_edge(&edges, id, successors[side]);
  }
  body->order = reverse_postorder(&edges, ENTRY_BLOCK);
  const BlockId* dominators = find_dominators(&edges, &body->order);
  for (size_t i = 0; i < body->order.count; i++) {
    BlockId id = body->order.items[i];
    body->blocks.items[id].rank = (uint32_t)i + 1;
    body->blocks.items[id].dominator = dominators[id];
    EACH(target, edges.forward[id]) PUSH(body->blocks.items[*target].predecessors, id);
  }
  BlockId* marks = allocate(body->blocks.count * sizeof(BlockId));
  EACH(id, body->order) find_loop(body, *id, marks);
  find_post_dominators(body);
}

bool loop_contains(const Body* body, const Loop* loop, BlockId block) {
  const Loop* inner = block_at(body, block)->loop;
  while (inner && inner != loop) inner = inner->parent;
  return inner != NULL;
}

bool leaves_loop(const Body* body, const Loop* loop, BlockId block) {
  const BlockId* successors = block_at(body, block)->successors;
  return successors[1] &&
         !(loop_contains(body, loop, successors[0]) && loop_contains(body, loop, successors[1]));
}

bool dominates(const Body* body, BlockId first, BlockId second) {
  while (block_at(body, second)->rank > block_at(body, first)->rank)
    second = block_at(body, second)->dominator;
  return first == second;
}

BlockId common_dominator(const Body* body, BlockId first, BlockId second) {
  while (first != second) {
    BlockId* later = block_at(body, first)->rank > block_at(body, second)->rank ? &first : &second;
    *later = block_at(body, *later)->dominator;
  }
  return first;
}

static size_t row_words(const Body* body) { return body->order.count / 64 + 1; }

static uint64_t* reach_row(const Body* body, BlockId block) {
  return body->reach + block_at(body, block)->rank * row_words(body);
}

static void add_reach(const Body* body, BlockId from, BlockId to) {
  for (size_t word = 0; word < row_words(body); word++)
    reach_row(body, from)[word] |= reach_row(body, to)[word];
}

// The way round a loop is cut, but what follows the loop follows each of its blocks.
static void add_reach_past_loop(const Body* body, const Loop* loop) {
  EACH(id, loop->blocks) {
    const BlockId* successors = block_at(body, *id)->successors;
    for (size_t side = 0; side < 2 && successors[side]; side++) {
      if (loop_contains(body, loop, successors[side]) || is_back_edge(body, *id, successors[side]))
        continue;
      EACH(latch, loop->latches) add_reach(body, *latch, successors[side]);
    }
  }
}

static void spread_reach(const Body* body) {
  for (size_t i = body->order.count; i--;) {
    BlockId id = body->order.items[i];
    const Block* block = block_at(body, id);
    reach_row(body, id)[block->rank / 64] |= 1ULL << block->rank % 64;
    for (size_t side = 0; side < 2 && block->successors[side]; side++) {
      if (!is_back_edge(body, id, block->successors[side]))
        add_reach(body, id, block->successors[side]);
    }
  }
}

static void compute_reach(Body* body) {
  body->reach = allocate((body->order.count + 1) * row_words(body) * sizeof(uint64_t));
  size_t deepest = 0;
  EACH(loop, body->loops) {
    size_t depth = 0;
    for (const Loop* outer = *loop; outer; outer = outer->parent) depth++;
    deepest = depth > deepest ? depth : deepest;
  }
  spread_reach(body);
  for (size_t depth = 0; depth < deepest; depth++) {
    EACH(loop, body->loops) add_reach_past_loop(body, *loop);
    spread_reach(body);
  }
}

bool block_leads_to(const Body* body, BlockId from, BlockId to) {
  uint32_t rank = block_at(body, to)->rank;
  return reach_row(body, from)[rank / 64] >> rank % 64 & 1;
}

bool value_leads_to(const Body* body, ValueId from, ValueId to) {
  if (block_of(body, from) == block_of(body, to)) return from < to;
  return block_leads_to(body, block_of(body, from), block_of(body, to));
}

static Blocks* find_controllers(const Body* body) {
  Blocks* controllers = allocate(body->blocks.count * sizeof(Blocks));
  EACH(id, body->order) {
    const Block* block = block_at(body, *id);
    for (size_t side = 0; side < 2 && block->successors[1]; side++) {
      for (BlockId next = block->successors[side]; next && next != block->post_dominator;
           next = block_at(body, next)->post_dominator)
        PUSH(controllers[next], *id);
    }
  }
  return controllers;
}

void analyse_dependence(Body* body) {
  compute_reach(body);
  body->controllers = find_controllers(body);
}
