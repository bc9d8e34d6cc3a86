#include "base/map.h"

#include <inttypes.h>
// Most keys are a few bytes, for which a call into the library costs more than the hash.
#define XXH_INLINE_ALL
#include <xxhash.h>

uint64_t hash_slice(Slice slice) { return XXH3_64bits(slice.data, slice.size); }

const char* content_hash(Slice slice) {
  XXH128_hash_t hash = XXH3_128bits(slice.data, slice.size);
  return format("%016" PRIx64 "%016" PRIx64, hash.high64, hash.low64);
}

static MapEntry* probe(const Map* map, Slice key, uint64_t hash) {
  for (size_t i = hash;; i++) {
    MapEntry* entry = &map->entries[i & (map->capacity - 1)];
    if (!entry->key.data || (entry->hash == hash && slices_equal(entry->key, key))) return entry;
  }
}

static void grow(Map* map) {
  Map grown = {.count = map->count, .capacity = map->capacity ? map->capacity * 2 : 8};
  grown.entries = allocate(grown.capacity * sizeof(MapEntry));
  for (size_t i = 0; i < map->capacity; i++) {
    MapEntry entry = map->entries[i];
    if (entry.key.data) *probe(&grown, entry.key, entry.hash) = entry;
  }
  *map = grown;
}

void* map_get(const Map* map, Slice key) {
  return map->count ? probe(map, key, hash_slice(key))->value : NULL;
}

void** map_slot(Map* map, Slice key) {
  if (map->count * 2 >= map->capacity) grow(map);
  uint64_t hash = hash_slice(key);
  MapEntry* entry = probe(map, key, hash);
  if (!entry->key.data) {
    *entry = (MapEntry){.key = {copy_slice(key), key.size}, .hash = hash};
    map->count++;
  }
  return &entry->value;
}

void* map_get_or_new(Map* map, Slice key, size_t size) {
  void** slot = map_slot(map, key);
  if (!*slot) *slot = allocate(size);
  return *slot;
}

bool set_add(Map* map, Slice key) {
  static char present;
  void** slot = map_slot(map, key);
  bool added = !*slot;
  *slot = &present;
  return added;
}
