// Recognises a call as an atomic operation of any family, and reads its type, scope and order.
#pragma once
#include "analysis/parse/walk.h"
#include "model/atomics.h"

typedef struct {
  Family family;
  const char* name;
  AtomicOp operation;
  CXType type;  // invalid for a fence
  long long alignment;
  ThreadScope scope;
  Order order;
  Order failure_order;
  const Node* object;  // the atomic, or the pointer to the memory; may be NULL
  CXCursor callee;     // null for a declaration
} Operation;

bool read_operation(const Context* context, const Node* call, Operation* operation);
// The same for the declaration of an atomic, or of a pointer to one.
bool read_declaration(CXCursor declaration, Operation* operation);
