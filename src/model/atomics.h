// The words in which every stage speaks of an atomic.
#pragma once
#include "base/text.h"

typedef enum { FAMILY_CUDA, FAMILY_STD, FAMILY_LEGACY } Family;

typedef enum {
  OP_NONE,
  OP_DECLARATION,
  OP_LOAD,
  OP_STORE,
  OP_EXCHANGE,
  OP_COMPARE_EXCHANGE,
  OP_FETCH_ADD,
  OP_FETCH_SUB,
  OP_FETCH_AND,
  OP_FETCH_OR,
  OP_FETCH_XOR,
  OP_FETCH_MIN,
  OP_FETCH_MAX,
  OP_FETCH_INC,
  OP_FETCH_DEC,
  OP_WAIT,
  OP_NOTIFY,
  OP_FENCE,
} AtomicOp;

typedef enum {
  ORDER_NONE,
  ORDER_RELAXED,
  ORDER_CONSUME,
  ORDER_ACQUIRE,
  ORDER_RELEASE,
  ORDER_ACQ_REL,
  ORDER_SEQ_CST,
  ORDER_RUNTIME,  // not a constant
} Order;

// From the narrowest to the widest.
typedef enum {
  THREADS_ONE,
  THREADS_BLOCK,
  THREADS_CLUSTER,
  THREADS_DEVICE,
  THREADS_SYSTEM,
  THREADS_RUNTIME,  // not a constant
} ThreadScope;

// TYPE_NONE is for a fence.
typedef enum {
  TYPE_NONE,
  TYPE_SIGNED,
  TYPE_UNSIGNED,
  TYPE_FLOAT,
  TYPE_POINTER,
  TYPE_OTHER
} TypeClass;

static inline bool is_fetch_op(AtomicOp op) { return op >= OP_FETCH_ADD && op <= OP_FETCH_DEC; }
static inline bool is_integer_class(TypeClass type) {
  return type == TYPE_SIGNED || type == TYPE_UNSIGNED;
}

// The names in reports and in a parse's results. ORDER_NONE, OP_NONE and TYPE_NONE have NULL.
const char* family_name(Family family);
const char* op_name(AtomicOp op);
const char* order_name(Order order);
const char* thread_scope_name(ThreadScope scope);
const char* type_class_name(TypeClass type);

// The way back. An order or a scope with an unknown name counts as not a constant.
Family family_named(const char* name);
AtomicOp op_named(const char* name);
Order order_named(const char* name);
ThreadScope thread_scope_named(const char* name);
TypeClass type_class_named(const char* name);
