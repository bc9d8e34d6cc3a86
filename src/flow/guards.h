// What must have held for a thread to be at a block.
#pragma once
#include "flow/graph.h"

typedef struct {
  ValueId condition;
  bool truth;
} Guard;

typedef VECTOR(Guard) Guards;

Guards guards_of(const Body* body, BlockId block);
