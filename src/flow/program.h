// The functions of every unit, joined: what each call means, what each function may do through its
// callees, and where the analysis starts.
#pragma once
#include "flow/ir.h"

typedef enum {
  DOES_POLL = 1,  // an atomic or a volatile access
  DOES_FENCE = 2,
  DOES_MEET = 4,
  DOES_STORE = 8,
  READS_THREAD_INDEX = 16,
  DOES_SYNCHRONISE = DOES_POLL | DOES_FENCE | DOES_MEET,
} Effect;

typedef struct Routine {
  const Function* function;
  const struct Routine** callees;  // by ValueId; NULL where the tree has no body
  unsigned effects;
  size_t size;        // in instructions, with every call expanded
  uint64_t identity;  // the same for the same code in two units
} Routine;

// A kernel, or a function that nothing in the tree calls.
typedef struct {
  const Routine* routine;
  VECTOR(Shape) shapes;  // of its launches; none if the tree has none
} Root;

typedef VECTOR(Module) Modules;
typedef VECTOR(Root) Roots;

typedef VECTOR(const Routine*) Routines;

typedef struct {
  const Routine* kernel;
  const KernelLaunch* launch;
} LinkedLaunch;

typedef struct {
  Routines entries;  // the kernels, and the functions that nothing calls
  Roots roots;       // those of them that synchronise
  VECTOR(LinkedLaunch) launches;
} Program;

Program link_program(const Modules* modules);
// Itself first.
Routines routines_reached(const Routine* entry);
