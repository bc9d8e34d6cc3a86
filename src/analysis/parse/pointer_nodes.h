// The nodes of the memory graph. Each stands for a set of addresses, and an edge says that one set
// flows into another. Members are told apart by name and class, and not by object.
#pragma once
#include "analysis/memory_kinds.h"
#include "analysis/parse/operations.h"

// Integers count too: CUdeviceptr is one, and addresses are rounded in them.
bool can_hold_address(CXType type);
bool points_to_pointer(CXType type);
// Also parentheses and implicit conversions.
bool is_cast(const Node* node);

void flows_to(Unit* unit, NodeId from, NodeId to);
// Where the pointer, or the library handle, that an expression yields points.
NodeId pointer_value(const Context* context, const Node* expression);
// Where the object that an expression names lives.
NodeId object_place(const Context* context, const Node* expression);
// The memory that a variable, member or parameter leads to, or 0 if it is a plain value.
NodeId declared_memory(const Context* context, CXCursor declaration);
// The variable, member or element that holds a pointer.
NodeId pointer_slot(const Context* context, const Node* expression);
// The slot that a pointer to a pointer points to.
NodeId pointed_slot(const Context* context, const Node* expression);
NodeId slot_behind(NodeId slot);
NodeId this_node(CXCursor method);
// The object that a member call is made on.
NodeId receiver_place(const Context* context, const Node* call);
// What initialises something of this type: an object's place for a reference, else a value.
NodeId bound_value(const Context* context, CXType type, const Node* expression);
// The memory that an atomic operation works on.
NodeId operation_memory(const Context* context, const Node* call, const Operation* operation);
