// The rewrites that let a wait end on a lockstep wave, and what may stand in their way.
#pragma once
#include <stdint.h>

#include "base/text.h"

typedef struct {
  size_t file;  // an index into the tree
  size_t offset;
} CodePlace;

// Bytes of a file. Empty if both are 0.
typedef struct {
  uint32_t start;
  uint32_t end;
} Span;

static inline bool span_holds(Span outer, Span inner) {
  return outer.start <= inner.start && inner.end <= outer.end;
}

typedef enum {
  REMEDY_PIN_START,   // `span` is a loop's body
  REMEDY_PIN_AFTER,   // `span` is a statement
  REMEDY_GO_FIRST,    // `span` is an `if`
  REMEDY_ELSE_FIRST,  // likewise
  REMEDY_WITH_LOCK,   // `span` is a `while` and the statements after it
  REMEDY_ATTEMPT,     // `span` is a call of a function that locks, and the statements after it
  REMEDY_TURNS,       // `span` is some statements
  REMEDY_MEET,        // `span` is an `if` whose sides each sync
  REMEDY_MERGE,       // `span` is an `if` whose sides may be one call
  REMEDY_SPREAD,      // `span` is a kernel's body
} RemedyKind;

typedef struct {
  size_t file;
  Span span;
} CodeSpan;

typedef VECTOR(CodeSpan) CodeSpans;

typedef struct {
  RemedyKind kind;
  size_t file;
  Span span;
  bool needs_braces;    // the statement is not directly in a block
  uint32_t hoisted[4];  // where declarations start whose variables are used past the span
  size_t hoisted_count;
  union {
    struct {
      Span body;
      Span otherwise;
      uint32_t jump;      // where a last `return`, `break` or the like starts in the body, or 0
      uint32_t syncs[2];  // where each side's sync ends
    } sides;
    struct {
      Span call;
      CodePlace function;  // of its name
      Span pause;          // the body of its loop
      bool skips_pause;    // since that is itself a wait
    } attempt;
    struct {
      unsigned lanes;
      const char* tile;  // or NULL, and then `lanes` counts
      bool is_reversed;
      const char* result;  // the type that it returns; "" if that is deduced; NULL with no `return`
    } turns;
    struct {
      const char* name;
      CodeSpans readers;  // the bodies of the other functions that read the thread's index
      CodeSpans sizes;    // of the block, in each launch
      bool has_unknown_size;
    } spread;
  };
} Remedy;

typedef VECTOR(Remedy) Remedies;

typedef enum {
  OBSTACLE_NONE,
  OBSTACLE_NO_WRITER,
  OBSTACLE_NO_ORDER,
  OBSTACLE_MEETING,
  OBSTACLE_SPLIT_WARP,
  OBSTACLE_UNLIKE_CALLS,
  OBSTACLE_UNSEEN_CODE,
  OBSTACLE_NO_STATEMENTS,
  OBSTACLE_SCOPE,
  OBSTACLE_OTHER_CALLER,
  OBSTACLE_TRANSLATED,
  OBSTACLE_LAUNCH,
  OBSTACLE_LARGE_BLOCK,
  OBSTACLE_INDEX,
  OBSTACLE_MARKER,
  OBSTACLE_OPTION,
  OBSTACLE_EDIT,
} ObstacleKind;

typedef struct {
  ObstacleKind kind;
  CodePlace place;
} Obstacle;

// A hazard is mended if nothing stands in the way, and all its remedies are applied.
typedef struct {
  VECTOR(size_t) remedies;  // indices; more than one where several callers lead to the place
  Obstacle obstacle;
} Mending;
