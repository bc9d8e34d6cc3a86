// The words in which every stage speaks of an atomic.
#pragma once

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
