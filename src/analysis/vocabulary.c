#include "analysis/vocabulary.h"

typedef struct {
  const char* names;
  AtomicOp operation;
} Synonyms;

static AtomicOp look_up(const Synonyms* table, size_t count, Slice name) {
  for (size_t i = 0; i < count; i++) {
    if (slice_in(name, table[i].names)) return table[i].operation;
  }
  return OP_NONE;
}

AtomicOp legacy_operation(Slice name) {
  static const Synonyms table[] = {
      {"atomicAdd", OP_FETCH_ADD}, {"atomicSub", OP_FETCH_SUB},        {"atomicExch", OP_EXCHANGE},
      {"atomicMin", OP_FETCH_MIN}, {"atomicMax", OP_FETCH_MAX},        {"atomicInc", OP_FETCH_INC},
      {"atomicDec", OP_FETCH_DEC}, {"atomicCAS", OP_COMPARE_EXCHANGE}, {"atomicAnd", OP_FETCH_AND},
      {"atomicOr", OP_FETCH_OR},   {"atomicXor", OP_FETCH_XOR}};
  if (!slice_starts_with(name, "atomic")) return OP_NONE;
  Slice stem = take_until(&name, '_');
  return !name.size || slice_in(name, "block system") ? look_up(table, COUNT(table), stem)
                                                      : OP_NONE;
}

ThreadScope legacy_scope(Slice name) {
  if (slice_contains(name, "_block")) return THREADS_BLOCK;
  return slice_contains(name, "_system") ? THREADS_SYSTEM : THREADS_DEVICE;
}

static Slice without_suffix(Slice name, const char* suffix) {
  size_t size = strlen(suffix);
  bool has = name.size > size && slice_is((Slice){name.data + name.size - size, size}, suffix);
  return has ? (Slice){name.data, name.size - size} : name;
}

AtomicOp class_operation(const char* function) {
  static const Synonyms table[] = {
      {"load test", OP_LOAD},
      {"store operator= clear", OP_STORE},
      {"exchange test_and_set", OP_EXCHANGE},
      {"compare_exchange_strong compare_exchange_weak", OP_COMPARE_EXCHANGE},
      {"fetch_add operator++ operator+=", OP_FETCH_ADD},
      {"fetch_sub operator-- operator-=", OP_FETCH_SUB},
      {"fetch_and operator&=", OP_FETCH_AND},
      {"fetch_or operator|=", OP_FETCH_OR},
      {"fetch_xor operator^=", OP_FETCH_XOR},
      {"fetch_min", OP_FETCH_MIN},
      {"fetch_max", OP_FETCH_MAX},
      {"wait", OP_WAIT},
      {"notify_one notify_all", OP_NOTIFY},
      {"thread_fence", OP_FENCE}};
  if (starts_with(function, "operator ")) return OP_LOAD;
  if (starts_with(function, "atomic_")) function += strlen("atomic_");
  if (starts_with(function, "flag_")) function += strlen("flag_");
  return look_up(table, COUNT(table), without_suffix(slice_of(function), "_explicit"));
}

bool is_std_atomic_name(Slice name) {
  if (slice_in(name, "atomic kill_dependency")) return true;
  if (!slice_starts_with(name, "atomic_")) return false;
  Slice rest = slice_from(name, strlen("atomic_"));
  bool is_sized_integer = (slice_starts_with(rest, "int") || slice_starts_with(rest, "uint")) &&
                          without_suffix(rest, "_t").size < rest.size;
  return is_sized_integer || class_operation(copy_slice(name)) ||
         slice_in(rest,
                  "ref flag init is_lock_free signal_fence bool char schar uchar short ushort int "
                  "uint long ulong llong ullong char8_t char16_t char32_t wchar_t size_t ptrdiff_t "
                  "signed_lock_free unsigned_lock_free");
}
