// Keeps parse results between runs. The cache is only ever a shortcut: whatever goes wrong with it,
// the unit is parsed as if there were none.
#pragma once
#include "analysis/cache_inputs.h"

typedef struct {
  const char* folder;  // NULL if there is no cache
  const char* common;  // the part of the key that all units share
  InputStates inputs;
  bool grew;
} Cache;

Cache open_cache(const Options* options, const Tree* tree, const Overlay* overlay);
// The result of an earlier parse with the same inputs, or NULL. The caller releases it.
json_t* cache_get(Cache* cache, const ParseRequest* request);
void cache_put(Cache* cache, const ParseRequest* request, json_t* facts);
// Removes the least recently used entries, down to the size limit.
void trim_cache(const Cache* cache);
