// What the analysis of device code found, for the rules to word.
#pragma once
#include <stdbool.h>
#include <stddef.h>

#include "model/atomics.h"
#include "model/remedies.h"

typedef enum {
  HAZARD_WAIT,         // a loop that may wait for a lane which cannot run until it ends
  HAZARD_STALE_READ,   // a volatile poll, and then a plain access with no fence between
  HAZARD_SPLIT,        // lanes that must meet do so from the two sides of a branch
  HAZARD_SEAM,         // a loop that ends and begins its turn with a test of the lane; uses `split`
  HAZARD_PUBLICATION,  // a relaxed store to a flag, while a plain store may be on its way
  HAZARD_MIXED_SCOPE,
  HAZARD_CAST,
} HazardKind;

typedef enum {
  WAITS_FOR_LOCK,
  WAITS_FOR_RETRIED_LOCK,  // which is freed in the loop, on the way out
  WAITS_FOR_SIGNAL,
  WAITS_FOR_SLOT,  // of a queue; it hangs only if the queue blocks
} WaitKind;

typedef struct {
  WaitKind kind;
  bool between_warps;  // only the two warps of a 64-lane wave hold each other up
  bool through_volatile;
  bool has_writer;  // else the tree does not show who ends the wait
  CodePlace writer;
  const char* object;
} WaitHazard;

typedef struct {
  HazardKind kind;
  CodePlace place;
  Mending mending;
  union {
    WaitHazard wait;
    struct {
      const char* flag;
      bool reads_data;  // else only stores follow
    } stale_read;
    struct {
      const char* function;
      bool is_block_barrier;
    } split;
    struct {
      const char* flag;
      const char* data;
    } publication;
    struct {
      const char* object;
      ThreadScope narrow;
      ThreadScope wide;
      CodePlace wide_place;
    } scopes;
    struct {
      const char* type;
      size_t size;
      size_t alignment;
      size_t atomic_size;
      size_t atomic_alignment;
    } cast;
  };
} Hazard;

static inline bool is_volatile_wait(const Hazard* hazard) {
  return hazard->kind == HAZARD_WAIT && hazard->wait.through_volatile &&
         hazard->wait.kind != WAITS_FOR_SLOT;
}
