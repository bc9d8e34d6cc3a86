#include "flow/pools.h"

#include "flow/origins.h"
#include "flow/steady.h"

static bool ends_only_by(const Body* body, const Loop* loop, ValueId claim) {
  EACH(block, loop->blocks) {
    Values origins = {0};
    if (!leaves_loop(body, loop, *block)) continue;
    add_origins(body, block_at(body, *block)->condition, &origins);
    if (!has_value(&origins, claim)) return false;
  }
  return true;
}

static bool is_given_back(const Inquiry* inquiry, const Loop* loop, ValueId claim) {
  const Body* body = inquiry->body;
  const Instruction* taking = instruction_at(body, claim);
  Steady steady = new_steady(body, false);
  Term address = steady_term(&steady, taking->operands[0]);
  Term when_free = taking->detail == OP_COMPARE_EXCHANGE ? steady_term(&steady, taking->operands[2])
                                                         : constant_term(0);
  EACH(access, inquiry->accesses) {
    const Instruction* step = instruction_at(body, *access);
    bool sets =
        step->opcode == I_STORE ||
        (step->opcode == I_ATOMIC && (step->detail == OP_STORE || step->detail == OP_EXCHANGE));
    if (sets && !loop_contains(body, loop, block_of(body, *access)) &&
        value_leads_to(body, claim, *access) &&
        same_term(address, steady_term(&steady, step->operands[0])) &&
        same_term(when_free, steady_term(&steady, step->operands[1])))
      return true;
  }
  return false;
}

Stall find_pool_stall(const Inquiry* inquiry, const ExitSlice* slice) {
  Stall stall = {LOOP_ADVANCES};
  EACH(poll, slice->polls) {
    const Instruction* step = instruction_at(inquiry->body, *poll);
    bool claims = step->opcode == I_ATOMIC &&
                  (step->detail == OP_COMPARE_EXCHANGE || step->detail == OP_EXCHANGE);
    if (!claims || !ends_only_by(inquiry->body, slice->loop, *poll) ||
        !is_given_back(inquiry, slice->loop, *poll))
      continue;
    stall.verdict = LOOP_WAITS;
    PUSH(stall.steps, *poll);
  }
  return stall;
}
