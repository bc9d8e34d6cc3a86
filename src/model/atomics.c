#include "model/atomics.h"

static const char* const families[] = {
    [FAMILY_CUDA] = "cuda",
    [FAMILY_STD] = "std",
    [FAMILY_LEGACY] = "legacy",
};

static const char* const ops[] = {
    [OP_DECLARATION] = "declaration",
    [OP_LOAD] = "load",
    [OP_STORE] = "store",
    [OP_EXCHANGE] = "exchange",
    [OP_COMPARE_EXCHANGE] = "compare_exchange",
    [OP_FETCH_ADD] = "fetch_add",
    [OP_FETCH_SUB] = "fetch_sub",
    [OP_FETCH_AND] = "fetch_and",
    [OP_FETCH_OR] = "fetch_or",
    [OP_FETCH_XOR] = "fetch_xor",
    [OP_FETCH_MIN] = "fetch_min",
    [OP_FETCH_MAX] = "fetch_max",
    [OP_FETCH_INC] = "fetch_inc",
    [OP_FETCH_DEC] = "fetch_dec",
    [OP_WAIT] = "wait",
    [OP_NOTIFY] = "notify",
    [OP_FENCE] = "fence",
};

static const char* const orders[] = {
    [ORDER_RELAXED] = "relaxed", [ORDER_CONSUME] = "consume", [ORDER_ACQUIRE] = "acquire",
    [ORDER_RELEASE] = "release", [ORDER_ACQ_REL] = "acq_rel", [ORDER_SEQ_CST] = "seq_cst",
    [ORDER_RUNTIME] = "runtime",
};

static const char* const scopes[] = {
    [THREADS_ONE] = "thread",    [THREADS_BLOCK] = "block",   [THREADS_CLUSTER] = "cluster",
    [THREADS_DEVICE] = "device", [THREADS_SYSTEM] = "system", [THREADS_RUNTIME] = "runtime",
};

static const char* const type_classes[] = {
    [TYPE_SIGNED] = "signed",   [TYPE_UNSIGNED] = "unsigned", [TYPE_FLOAT] = "float",
    [TYPE_POINTER] = "pointer", [TYPE_OTHER] = "other",
};

const char* family_name(Family family) { return families[family]; }
const char* op_name(AtomicOp op) { return ops[op]; }
const char* order_name(Order order) { return orders[order]; }
const char* thread_scope_name(ThreadScope scope) { return scopes[scope]; }
const char* type_class_name(TypeClass type) { return type_classes[type]; }

static size_t index_of(const char* name, const char* const* names, size_t count, size_t otherwise) {
  for (size_t i = 0; name && i < count; i++) {
    if (names[i] && equal(names[i], name)) return i;
  }
  return otherwise;
}

Family family_named(const char* name) {
  return (Family)index_of(name, families, COUNT(families), FAMILY_LEGACY);
}

AtomicOp op_named(const char* name) { return (AtomicOp)index_of(name, ops, COUNT(ops), OP_NONE); }

Order order_named(const char* name) {
  return name ? (Order)index_of(name, orders, COUNT(orders), ORDER_RUNTIME) : ORDER_NONE;
}

ThreadScope thread_scope_named(const char* name) {
  return (ThreadScope)index_of(name, scopes, COUNT(scopes), THREADS_RUNTIME);
}

TypeClass type_class_named(const char* name) {
  return (TypeClass)index_of(name, type_classes, COUNT(type_classes), TYPE_NONE);
}
