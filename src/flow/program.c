#include "flow/program.h"

#include "base/map.h"
#include "flow/terms.h"

typedef VECTOR(Routine*) OpenRoutines;

typedef struct {
  OpenRoutines routines;
  Map by_id;
  Map by_name;  // to OpenRoutines
} Linked;

typedef struct {
  Linked* units;
  Map by_linkage;
  Map instantiated;  // places
  Map called;        // places
  Map shapes;        // a kernel's place to a Root that holds them
  Program program;
} Linker;

// A template and its instantiations, in any unit, have one place.
static uint64_t place_of_routine(const Routine* routine) {
  return mix(mix(routine->function->file, routine->function->offset),
             hash_slice(slice_of(routine->function->name)));
}

static bool has_place(const Map* places, const Routine* routine) {
  uint64_t place = place_of_routine(routine);
  return map_has(places, KEY_OF(place));
}

static void add_place(Map* places, const Routine* routine) {
  uint64_t place = place_of_routine(routine);
  set_add(places, KEY_OF(place));
}

static void add_routine(Linker* linker, Linked* unit, const Function* function) {
  Routine* routine = NEW(Routine);
  routine->function = function;
  PUSH(unit->routines, routine);
  map_put(&unit->by_id, KEY_OF(function->id), routine);
  if (function->linkage && !map_has(&linker->by_linkage, KEY_OF(function->linkage)))
    map_put(&linker->by_linkage, KEY_OF(function->linkage), routine);
  if (!(function->flags & IS_PATTERN)) add_place(&linker->instantiated, routine);
  OpenRoutines* namesakes =
      map_get_or_new(&unit->by_name, slice_of(function->name), sizeof(OpenRoutines));
  PUSH(*namesakes, routine);
}

static Routine* find_by_id(const Linker* linker, const Linked* unit, int64_t id) {
  Routine* own = map_get(&unit->by_id, KEY_OF(id));
  return own ? own : map_get(&linker->by_linkage, KEY_OF(id));
}

static unsigned count_arguments(const Function* caller, const Instruction* call) {
  unsigned count = 0;
  for (ValueId id = call->operands[0]; id; id = caller->code.items[id].operands[1]) count++;
  return count;
}

// 0 if the call cannot mean it. A call by name has the class of its object, if known, in `number`.
static unsigned fitness(const Function* caller, const Instruction* call, const Function* callee) {
  unsigned arguments = count_arguments(caller, call);
  bool is_method = callee->flags & IS_METHOD;
  if (callee == caller || callee->parameter_count < arguments || (call->operands[1] && !is_method))
    return 0;
  return 1U + (callee->flags & IS_PATTERN ? 1 : 0) + (callee->file == caller->file ? 2 : 0) +
         (callee->parameter_count == arguments ? 4 : 0) +
         (call->number && callee->owner == call->number ? 8 : 0);
}

// A template's call is taken for the one function that fits it best.
static Routine* find_by_name(const Linked* unit, const Function* caller, const Instruction* call) {
  const OpenRoutines* namesakes = call->name ? map_get(&unit->by_name, slice_of(call->name)) : NULL;
  Routine* best = NULL;
  unsigned best_fit = 0;
  for (size_t i = 0; namesakes && i < namesakes->count; i++) {
    unsigned fit = fitness(caller, call, namesakes->items[i]->function);
    if (fit && fit >= best_fit) best = fit > best_fit ? namesakes->items[i] : NULL;
    best_fit = fit > best_fit ? fit : best_fit;
  }
  return best;
}

static bool stands_for_itself(const Linker* linker, const Routine* routine) {
  return !(routine->function->flags & IS_PATTERN) || !has_place(&linker->instantiated, routine);
}

static void resolve_calls(Linker* linker, const Linked* unit, Routine* routine) {
  const Function* function = routine->function;
  routine->callees = (const Routine**)allocate(function->code.count * sizeof(Routine*));
  for (size_t id = 1; id < function->code.count; id++) {
    const Instruction* call = &function->code.items[id];
    if (call->opcode != I_CALL || call->flags & IN_LIBRARY) continue;
    const Routine* callee = call->flags & BY_NAME ? find_by_name(unit, function, call)
                                                  : find_by_id(linker, unit, call->number);
    routine->callees[id] = callee;
    if (callee && place_of_routine(callee) != place_of_routine(routine) &&
        stands_for_itself(linker, routine))
      add_place(&linker->called, callee);
  }
}

static unsigned own_effects(const Function* function, const Instruction* step) {
  switch (step->opcode) {
    case I_ATOMIC: return DOES_POLL;
    case I_FENCE: return DOES_FENCE;
    case I_COLLECTIVE: return DOES_MEET;
    case I_SPECIAL:
      return step->detail == S_THREAD_INDEX || step->detail == S_THREAD_RANK ? READS_THREAD_INDEX
                                                                             : 0;
    case I_LOAD: return step->flags & IS_VOLATILE ? DOES_POLL : 0;
    case I_STORE:
      return (step->flags & IS_VOLATILE ? DOES_POLL : 0U) |
             (function->code.items[step->operands[0]].opcode == I_LOCAL ? 0U : DOES_STORE);
    default: return 0;
  }
}

static uint64_t instruction_hash(const Instruction* step) {
  uint64_t hash = mix(mix(step->opcode, step->detail), mix(step->flags, step->offset));
  hash = mix(mix(hash, step->order), step->scope);
  for (size_t i = 0; i < 3; i++) hash = mix(hash, step->operands[i]);
  return step->opcode == I_CALL ? hash : mix(hash, (uint64_t)step->number);
}

// A recursive call sees its callee's summary as far as it has got.
static void summarise(Routine* routine) {
  enum { HUGE_SIZE = 1 << 30 };
  if (routine->size) return;
  const Function* function = routine->function;
  routine->size = function->code.count;
  routine->identity = place_of_routine(routine);
  for (size_t id = 1; id < function->code.count; id++) {
    routine->effects |= own_effects(function, &function->code.items[id]);
    routine->identity = mix(routine->identity, instruction_hash(&function->code.items[id]));
  }
  for (size_t id = 1; id < function->code.count; id++) {
    Routine* callee = (Routine*)routine->callees[id];
    if (!callee) continue;
    summarise(callee);
    routine->effects |= callee->effects;
    routine->identity = mix(routine->identity, callee->identity);
    if (routine->size < HUGE_SIZE && callee != routine) routine->size += callee->size;
  }
}

static void add_shape(Linker* linker, const Routine* kernel, const KernelLaunch* launch) {
  Shape shape = launch->shape;
  PUSH(linker->program.launches, (LinkedLaunch){kernel, launch});
  uint64_t key = kernel->function->flags & IS_PATTERN ? place_of_routine(kernel) : kernel->identity;
  Root* root = map_get_or_new(&linker->shapes, KEY_OF(key), sizeof(Root));
  EACH(known, root->shapes) {
    if (!memcmp(known, &shape, sizeof shape)) return;
  }
  PUSH(root->shapes, shape);
}

static void add_launch(Linker* linker, const Linked* unit, const KernelLaunch* launch) {
  const Routine* kernel = launch->kernel ? find_by_id(linker, unit, launch->kernel) : NULL;
  if (kernel) add_shape(linker, kernel, launch);
  const OpenRoutines* namesakes = map_get(&unit->by_name, slice_of(launch->name));
  for (size_t i = 0; !launch->kernel && namesakes && i < namesakes->count; i++)
    add_shape(linker, namesakes->items[i], launch);
}

static void add_roots(Linker* linker, const Linked* unit, Map* seen) {
  EACH(entry, unit->routines) {
    const Routine* routine = *entry;
    bool is_entry = routine->function->flags & IS_KERNEL || !has_place(&linker->called, routine);
    if (!is_entry || routine->function->flags & IS_GIVEN_TO_HELPER ||
        !stands_for_itself(linker, routine) || !set_add(seen, KEY_OF(routine->identity)))
      continue;
    PUSH(linker->program.entries, routine);
    if (!(routine->effects & DOES_SYNCHRONISE)) continue;
    uint64_t key =
        routine->function->flags & IS_PATTERN ? place_of_routine(routine) : routine->identity;
    const Root* launched = map_get(&linker->shapes, KEY_OF(key));
    Root root = launched ? *launched : (Root){0};
    root.routine = routine;
    PUSH(linker->program.roots, root);
  }
}

Program link_program(const Modules* modules) {
  Linker linker = {.units = allocate(modules->count * sizeof(Linked))};
  for (size_t i = 0; i < modules->count; i++) {
    EACH(function, modules->items[i].functions) add_routine(&linker, &linker.units[i], function);
  }
  for (size_t i = 0; i < modules->count; i++) {
    EACH(routine, linker.units[i].routines) resolve_calls(&linker, &linker.units[i], *routine);
  }
  for (size_t i = 0; i < modules->count; i++) {
    EACH(routine, linker.units[i].routines) summarise(*routine);
  }
  for (size_t i = 0; i < modules->count; i++) {
    EACH(launch, modules->items[i].launches) add_launch(&linker, &linker.units[i], launch);
  }
  Map seen = {0};
  for (size_t i = 0; i < modules->count; i++) add_roots(&linker, &linker.units[i], &seen);
  return linker.program;
}

Routines routines_reached(const Routine* entry) {
  Routines reached = {0};
  Map seen = {0};
  PUSH(reached, entry);
  for (size_t next = 0; next < reached.count; next++) {
    const Routine* routine = reached.items[next];
    for (size_t id = 1; id < routine->function->code.count; id++) {
      const Routine* callee = routine->callees[id];
      if (callee && set_add(&seen, KEY_OF(callee->identity))) PUSH(reached, callee);
    }
  }
  return reached;
}
