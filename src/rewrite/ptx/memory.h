// The instructions that access or order memory. Each returns how many operands it takes.
#pragma once
#include "rewrite/ptx/operands.h"

size_t lower_access(PtxContext* context);  // ld and st
size_t lower_atomic(PtxContext* context);  // atom and red
size_t lower_fence(PtxContext* context);   // fence and membar
size_t lower_prefetch(PtxContext* context);
