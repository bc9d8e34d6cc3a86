// The shape of a body: order, dominators, loops, and what leads to what.
#pragma once
#include "flow/body.h"

// Takes a branch to a trap, such as a failed assertion, as never taken.
void analyse_graph(Body* body);
// Adds the body's `reach` and `controllers`, which only the rules need.
void analyse_dependence(Body* body);

static inline bool is_back_edge(const Body* body, BlockId from, BlockId to) {
  return block_at(body, to)->rank <= block_at(body, from)->rank;
}
bool loop_contains(const Body* body, const Loop* loop, BlockId block);
bool leaves_loop(const Body* body, const Loop* loop, BlockId block);
bool dominates(const Body* body, BlockId first, BlockId second);
BlockId common_dominator(const Body* body, BlockId first, BlockId second);
// Whether `to` is `from`, or follows it without going round a loop that holds both.
bool block_leads_to(const Body* body, BlockId from, BlockId to);
bool value_leads_to(const Body* body, ValueId from, ValueId to);
