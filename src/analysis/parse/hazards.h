// Patterns in device code that hang or corrupt on AMD. The rules turn them into findings.
#pragma once
#include "analysis/parse/variables.h"

// Records a hazard of the given kind at the node. `subject` is what the message names.
void record_hazard(const Context* context, const Node* node, const char* kind, const char* subject);
// Records the loop if it is a lock, a wait or a volatile poll.
void examine_loop(const Context* context, const Node* loop);
// Whether every way from a release out of the loop passes a vote, a shuffle or a barrier.
bool lanes_meet_before_leaving(const Context* context, const Node* loop, const Nodes* releases);
// Records a relaxed store that publishes the plain stores before it in the block.
void examine_block(const Context* context, const Node* block);
// Records an `if` whose branches meet in a warp function.
void examine_branches(const Context* context, const Node* statement);
// Records a cast to an atomic that does not fit the object.
void examine_cast(const Context* context, const Node* cast);
// Records which location an operation is on, and at which scope.
void examine_location(const Context* context, const Node* call, const Operation* operation);
// Whether an `if` around the node lets just one thread of the block in.
bool is_single_threaded(const Context* context, const Node* node);
