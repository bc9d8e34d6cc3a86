// What every local variable holds at one point of a body, and how that joins where ways meet.
#pragma once
#include "flow/contents.h"

enum { PAGE_SLOTS = 64 };

typedef struct {
  const void* owner;  // the state that may change it; others copy it first
  const Content* slots[PAGE_SLOTS];
} Page;

typedef struct {
  size_t page_count;
  Page* pages[];
} Variables;

Variables* new_variables(size_t local_count);
// NULL if it is not set on every way here.
const Content* variable_content(const Variables* variables, size_t local);
void set_variable(Variables* variables, size_t local, const Content* content);

typedef struct {
  BlockId from;
  const Variables* variables;
} Arrival;

typedef VECTOR(Arrival) Arrivals;

// Makes a phi in `block` for each part of a variable that differs.
Variables* join_variables(Maker* maker, BlockId block, const Arrivals* arrivals);

// A part of a variable that a loop changes.
typedef struct {
  size_t local;
  Path path;
  ValueId phi;
} Change;

typedef VECTOR(Change) Changes;

// Adds what differs between a loop's start and its end. Returns whether anything was new.
bool add_changes(Maker* maker, Changes* changes, const Variables* start, const Variables* end);
