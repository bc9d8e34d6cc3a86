#include "analysis/vocabulary.h"

typedef struct {
  const char* names;
  const char* operation;
} Synonyms;

static const char* look_up(const Synonyms* table, size_t count, Slice name) {
  for (size_t i = 0; i < count; i++) {
    if (slice_in(name, table[i].names)) return table[i].operation;
  }
  return NULL;
}

const char* legacy_operation(Slice name) {
  static const Synonyms table[] = {
      {"atomicAdd", "fetch_add"}, {"atomicSub", "fetch_sub"},        {"atomicExch", "exchange"},
      {"atomicMin", "fetch_min"}, {"atomicMax", "fetch_max"},        {"atomicInc", "fetch_inc"},
      {"atomicDec", "fetch_dec"}, {"atomicCAS", "compare_exchange"}, {"atomicAnd", "fetch_and"},
      {"atomicOr", "fetch_or"},   {"atomicXor", "fetch_xor"}};
  if (!slice_starts_with(name, "atomic")) return NULL;
  Slice stem = take_until(&name, '_');
  return !name.size || slice_in(name, "block system") ? look_up(table, COUNT(table), stem) : NULL;
}

const char* legacy_scope(Slice name) {
  if (slice_contains(name, "_block")) return "block";
  return slice_contains(name, "_system") ? "system" : "device";
}

static Slice without_suffix(Slice name, const char* suffix) {
  size_t size = strlen(suffix);
  bool has = name.size > size && slice_is((Slice){name.data + name.size - size, size}, suffix);
  return has ? (Slice){name.data, name.size - size} : name;
}

const char* class_operation(const char* function) {
  static const Synonyms table[] = {
      {"load test", "load"},
      {"store operator= clear", "store"},
      {"exchange test_and_set", "exchange"},
      {"compare_exchange_strong compare_exchange_weak", "compare_exchange"},
      {"fetch_add operator++ operator+=", "fetch_add"},
      {"fetch_sub operator-- operator-=", "fetch_sub"},
      {"fetch_and operator&=", "fetch_and"},
      {"fetch_or operator|=", "fetch_or"},
      {"fetch_xor operator^=", "fetch_xor"},
      {"fetch_min", "fetch_min"},
      {"fetch_max", "fetch_max"},
      {"wait", "wait"},
      {"notify_one notify_all", "notify"},
      {"thread_fence", "fence"}};
  if (starts_with(function, "operator ")) return "load";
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
