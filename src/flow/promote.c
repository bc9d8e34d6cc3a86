// Turns a thread's own variables into values, through pointers, references and members. A pass
// assumes that loops change only what earlier passes saw them change, until that is true.
#include "flow/graph.h"
#include "flow/variables.h"

enum { MOST_PASSES = 10 };

typedef struct {
  Maker maker;
  const Body* source;
  Changes* changes;  // by header
  bool folds;        // whether constants decide branches in this pass
  bool found_change;
  const Content** results;   // by the source's ValueId
  Arrivals* arrivals;        // by block
  const Variables** starts;  // by header
  Variables* variables;
} Promotion;

// A part of a local variable. With an `index` it is some element below `path`.
typedef struct {
  size_t local;
  Path path;
  ValueId index;
} Cell;

static const Instruction* made(const Promotion* promotion, ValueId id) {
  return instruction_at(&promotion->maker.body, id);
}

static bool find_cell(Promotion* promotion, ValueId address, Cell* cell) {
  Instruction step = *made(promotion, address);
  if (step.opcode == I_LOCAL) {
    *cell = (Cell){.local = (size_t)step.number};
    return true;
  }
  bool is_element = step.opcode == I_ARITHMETIC && step.detail == A_INDEX;
  if ((step.opcode != I_FIELD && !is_element) || !find_cell(promotion, step.operands[0], cell))
    return false;
  const Instruction* offset = is_element ? made(promotion, step.operands[1]) : &step;
  if (cell->index || cell->path.length == LONGEST_PATH ||
      (is_element && offset->opcode != I_CONSTANT)) {
    cell->index = address;
  } else {
    cell->path.keys[cell->path.length++] = offset->number;
  }
  return true;
}

static const Content* unset_content(Promotion* promotion) {
  return plain_content(pure_value(&promotion->maker, (Instruction){.opcode = I_UNKNOWN}));
}

static const Content* local_content(Promotion* promotion, size_t local) {
  const Content* content = variable_content(promotion->variables, local);
  return content ? content : unset_content(promotion);
}

static const Content* read_cell(Promotion* promotion, const Cell* cell) {
  Maker* maker = &promotion->maker;
  const Content* content = content_at(maker, local_content(promotion, cell->local), &cell->path);
  return cell->index ? plain_content(blend(maker, flatten(maker, content), cell->index)) : content;
}

static void write_cell(Promotion* promotion, const Cell* cell, const Content* content) {
  Maker* maker = &promotion->maker;
  if (cell->index) {
    ValueId before = flatten(maker, read_cell(promotion, cell));
    content = plain_content(blend(maker, before, flatten(maker, content)));
  }
  if (cell->path.length)
    content = with_content_at(maker, local_content(promotion, cell->local), &cell->path, content);
  set_variable(promotion->variables, cell->local, content);
}

static const Content* result_of(Promotion* promotion, ValueId source) {
  return promotion->results[source] ? promotion->results[source] : unset_content(promotion);
}

static ValueId scalar(Promotion* promotion, ValueId source) {
  return source ? flatten(&promotion->maker, result_of(promotion, source)) : 0;
}

static const Content* keep(Promotion* promotion, const Value* source, Instruction instruction) {
  return plain_content(add_value(&promotion->maker, instruction, source->block, source->frame));
}

// An argument is a variable, a pointer to one, or other memory, of which the address must do.
static ValueId pass_argument(Promotion* promotion, ValueId address, bool may_write,
                             Values* written) {
  Cell cell;
  if (!find_cell(promotion, address, &cell)) return address;
  ValueId value = flatten(&promotion->maker, read_cell(promotion, &cell));
  if (may_write) PUSH(*written, address);
  if (!find_cell(promotion, value, &cell)) return value;
  PUSH(*written, value);
  return flatten(&promotion->maker, read_cell(promotion, &cell));
}

static const Content* promote_call(Promotion* promotion, const Value* source, Instruction call) {
  Maker* maker = &promotion->maker;
  Values written = {0};
  ValueId inputs = 0;
  for (ValueId id = source->is.operands[0]; id;) {
    const Instruction* argument = instruction_at(promotion->source, id);
    ValueId address = scalar(promotion, argument->operands[0]);
    inputs = blend(maker, pass_argument(promotion, address, argument->flags & MAY_WRITE, &written),
                   inputs);
    id = argument->operands[1];
  }
  if (call.operands[1]) {
    inputs =
        blend(maker, pass_argument(promotion, call.operands[1], call.flags & MAY_WRITE, &written),
              inputs);
  }
  ValueId slot = call.operands[2];
  call.operands[0] = inputs;
  call.operands[1] = call.operands[2] = 0;
  const Content* result = keep(promotion, source, call);
  Cell cell;
  EACH(address, written) {
    if (find_cell(promotion, *address, &cell))
      write_cell(promotion, &cell, plain_content(blend(maker, result->whole, *address)));
  }
  if (call.flags & GIVES_ADDRESS || !find_cell(promotion, slot, &cell)) return result;
  write_cell(promotion, &cell, result);
  return plain_content(slot);
}

// In a template, `View view{*pointer}` was lowered as a copy, since View might be anything.
static ValueId viewed_address(Promotion* promotion, ValueId address) {
  Cell cell;
  if (!find_cell(promotion, address, &cell)) return address;
  ValueId held = flatten(&promotion->maker, read_cell(promotion, &cell));
  return made(promotion, held)->opcode == I_LOAD ? made(promotion, held)->operands[0] : held;
}

// How legacy code spells an atomic load.
static bool changes_nothing(const Promotion* promotion, const Instruction* atomic) {
  const Body* body = &promotion->maker.body;
  switch (atomic->detail) {
    case OP_FETCH_ADD:
    case OP_FETCH_SUB:
    case OP_FETCH_OR:
    case OP_FETCH_XOR: return is_constant_value(body, atomic->operands[1], 0);
    case OP_FETCH_AND:
      return is_constant_value(body, atomic->operands[1], -1) ||
             is_constant_value(body, atomic->operands[1], UINT32_MAX);
    case OP_COMPARE_EXCHANGE: return atomic->operands[1] == atomic->operands[2];
    default: return false;
  }
}

static const Content* promote_access(Promotion* promotion, const Value* source) {
  Instruction access = source->is;
  access.operands[0] = scalar(promotion, access.operands[0]);
  Cell cell;
  if (access.opcode == I_ATOMIC && access.flags & BY_NAME)
    access.operands[0] = viewed_address(promotion, access.operands[0]);
  if (find_cell(promotion, access.operands[0], &cell)) {
    if (access.opcode == I_LOAD) return read_cell(promotion, &cell);
    const Content* stored = result_of(promotion, access.operands[1]);
    const Content* before = access.opcode == I_ATOMIC ? read_cell(promotion, &cell) : NULL;
    if (before && access.detail != OP_STORE) {
      stored = plain_content(blend(&promotion->maker, flatten(&promotion->maker, before),
                                   flatten(&promotion->maker, stored)));
    }
    write_cell(promotion, &cell, stored);
    return before;
  }
  if (access.flags & BY_VALUE && made(promotion, access.operands[0])->opcode == I_PARAMETER)
    return plain_content(access.operands[0]);
  for (size_t i = 1; i < 3; i++) access.operands[i] = scalar(promotion, access.operands[i]);
  if (access.opcode == I_ATOMIC && changes_nothing(promotion, &access)) access.detail = OP_LOAD;
  return keep(promotion, source, access);
}

static const Content* promote_value(Promotion* promotion, ValueId id) {
  const Value* source = &promotion->source->values.items[id];
  Instruction instruction = source->is;
  if (is_access(&instruction)) return promote_access(promotion, source);
  if (instruction.opcode == I_ARGUMENT) return NULL;
  if (instruction.opcode == I_FIELD)
    map_put(&promotion->maker.member_names, KEY_OF(instruction.number), (void*)instruction.name);
  for (size_t i = instruction.opcode == I_CALL; i < 3; i++)
    instruction.operands[i] = scalar(promotion, instruction.operands[i]);
  if (instruction.opcode == I_CALL) return promote_call(promotion, source, instruction);
  if (instruction.opcode == I_UNKNOWN) instruction.number = id;
  if (instruction.opcode >= I_CLOCK) return keep(promotion, source, instruction);
  return plain_content(pure_value(&promotion->maker, instruction));
}

static int compare_changes(const void* left, const void* right) {
  const Change* first = left;
  const Change* second = right;
  int order = compare_numbers(second->path.length, first->path.length);
  if (!order) order = compare_numbers(first->local, second->local);
  return order ? order : memcmp(first->path.keys, second->path.keys, first->path.length * 8);
}

static void add_phi_input(Promotion* promotion, const Change* change, Arrival arrival) {
  const Content* content = variable_content(arrival.variables, change->local);
  ValueId value =
      content ? content_at(&promotion->maker, content, &change->path)->whole : change->phi;
  PUSH(promotion->maker.body.values.items[change->phi].inputs, (PhiInput){arrival.from, value});
}

static void enter_loop(Promotion* promotion, BlockId header) {
  Maker* maker = &promotion->maker;
  SORT(promotion->changes[header], compare_changes);
  EACH(change, promotion->changes[header]) {
    const Content* content = variable_content(promotion->variables, change->local);
    change->phi = content ? add_value(maker, (Instruction){.opcode = I_PHI}, header, 0) : 0;
    if (!content) continue;
    EACH(arrival, promotion->arrivals[header]) add_phi_input(promotion, change, *arrival);
    const Content* part = with_whole(content_at(maker, content, &change->path), change->phi);
    set_variable(promotion->variables, change->local,
                 with_content_at(maker, content, &change->path, part));
  }
  promotion->starts[header] = promotion->variables;
  Arrivals start = {&(Arrival){header, promotion->variables}, 1, 1};
  promotion->variables = join_variables(maker, header, &start);
}

static void follow_edge(Promotion* promotion, BlockId from, BlockId to) {
  Arrival arrival = {from, promotion->variables};
  if (!is_back_edge(promotion->source, from, to)) {
    PUSH(promotion->arrivals[to], arrival);
  } else if (promotion->starts[to]) {
    EACH(change, promotion->changes[to]) {
      if (change->phi) add_phi_input(promotion, change, arrival);
    }
    promotion->found_change |= add_changes(&promotion->maker, &promotion->changes[to],
                                           promotion->starts[to], promotion->variables);
  }
}

static void promote_block(Promotion* promotion, BlockId id) {
  const Block* source = block_at(promotion->source, id);
  if (id != ENTRY_BLOCK)
    promotion->variables = join_variables(&promotion->maker, id, &promotion->arrivals[id]);
  if (source->loop && source->loop->header == id) enter_loop(promotion, id);
  EACH(value, source->code) promotion->results[*value] = promote_value(promotion, *value);
  Block* block = &promotion->maker.body.blocks.items[id];
  block->condition = scalar(promotion, source->condition);
  memcpy(block->successors, source->successors, sizeof block->successors);
  const Instruction* condition = made(promotion, block->condition);
  if (promotion->folds && condition->opcode == I_CONSTANT) {
    block->successors[0] = source->successors[!condition->number];
    block->successors[1] = block->condition = 0;
  }
  for (size_t side = 0; side < 2 && block->successors[side]; side++)
    follow_edge(promotion, id, block->successors[side]);
}

static void run_pass(Promotion* promotion) {
  const Body* source = promotion->source;
  Body* body = &promotion->maker.body;
  promotion->maker.made = (Map){0};
  body->values.count = body->blocks.count = 0;
  PUSH(body->values, (Value){0});
  EACH(block, source->blocks) {
    PUSH(body->blocks, (Block){.frame = block->frame,
                               .offset = block->offset,
                               .branch_frame = block->branch_frame,
                               .branch_offset = block->branch_offset});
  }
  memset((void*)promotion->results, 0, source->values.count * sizeof(Content*));
  promotion->arrivals = allocate(source->blocks.count * sizeof(Arrivals));
  promotion->starts = (const Variables**)allocate(source->blocks.count * sizeof(Variables*));
  promotion->variables = new_variables(source->local_count);
  promotion->found_change = false;
  EACH(id, source->order) {
    if (*id == ENTRY_BLOCK || promotion->arrivals[*id].count) promote_block(promotion, *id);
  }
}

Body promote_variables(const Body* expanded) {
  Promotion promotion = {
      .maker = {.body = {.frames = expanded->frames}, .expanded = expanded},
      .source = expanded,
      .changes = allocate(expanded->blocks.count * sizeof(Changes)),
      .results = (const Content**)allocate(expanded->values.count * sizeof(Content*)),
      // A loop's first turn alone would decide its exit, and hide all that follows from this pass.
      .folds = !expanded->loops.count};
  for (int pass = 0; pass < MOST_PASSES; pass++) {
    run_pass(&promotion);
    if (promotion.folds && !promotion.found_change) break;
    promotion.folds = true;
  }
  promotion.maker.body.is_cut_short = expanded->is_cut_short || promotion.found_change;
  return promotion.maker.body;
}
