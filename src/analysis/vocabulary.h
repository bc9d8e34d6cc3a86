// The names that make up the families of atomics.
#pragma once
#include "model/atomics.h"

// The operation of `atomicAdd`, `atomicCAS_block` and so on, in std::atomic's terms; else OP_NONE.
AtomicOp legacy_operation(Slice name);
static inline bool is_legacy_atomic_name(Slice name) { return legacy_operation(name) != OP_NONE; }
// For a name that legacy_operation knows.
ThreadScope legacy_scope(Slice name);
// Whether `std::name` belongs to <atomic> and has a wrapper.
bool is_std_atomic_name(Slice name);
// The operation that a member or free function of the atomic classes performs; else OP_NONE.
AtomicOp class_operation(const char* function);
