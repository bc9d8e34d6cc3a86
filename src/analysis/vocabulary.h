// The names that make up the families of atomics.
#pragma once
#include "base/text.h"

// The operation of `atomicAdd`, `atomicCAS_block` and so on, in std::atomic's terms; else NULL.
const char* legacy_operation(Slice name);
static inline bool is_legacy_atomic_name(Slice name) { return legacy_operation(name) != NULL; }
// "block", "device" or "system", for a name that legacy_operation knows.
const char* legacy_scope(Slice name);
// Whether `std::name` belongs to <atomic> and has a wrapper.
bool is_std_atomic_name(Slice name);
// The operation that a member or free function of the atomic classes performs; else NULL.
const char* class_operation(const char* function);
