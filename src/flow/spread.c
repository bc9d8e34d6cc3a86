#include "flow/spread.h"

#include "flow/lanes.h"

enum { MOST_THREADS = 512 };

static CodePlace place_of(const Function* function) {
  return (CodePlace){function->file, function->offset};
}

static bool has_span(const CodeSpans* spans, size_t file, Span span) {
  EACH(known, *spans) {
    if (known->file == file && known->span.start == span.start) return true;
  }
  return false;
}

static bool is_spread_kernel(const Remedy* remedy, const Routine* routine) {
  return routine->function->flags & IS_KERNEL && is_in_function(remedy, routine->function);
}

// Whether the value is used, and only for its lowest five bits, which spreading leaves as they are.
static bool gives_only_lane(const Function* function, size_t value) {
  bool is_used = false;
  for (size_t id = value + 1; id < function->code.count; id++) {
    const Instruction* user = &function->code.items[id];
    if (user->operands[1] == value || user->operands[2] == value) return false;
    if (user->operands[0] != value) continue;
    const Instruction* other = &function->code.items[user->operands[1]];
    while (other->opcode == I_ARITHMETIC && other->detail == A_CONVERT)
      other = &function->code.items[other->operands[0]];
    bool masks = other->opcode == I_CONSTANT &&
                 ((user->detail == A_AND && other->number == WARP_LANES - 1) ||
                  (user->detail == A_REMAINDER && other->number == WARP_LANES));
    if (user->opcode != I_ARITHMETIC ||
        !(masks || (user->detail == A_CONVERT && gives_only_lane(function, id))))
      return false;
    is_used = true;
  }
  return is_used;
}

static Obstacle add_reader(const Routine* routine, bool keeps_lanes, Remedy* remedy) {
  const Function* function = routine->function;
  Span body =
      function->outline.statements.count ? function->outline.statements.items[0].span : (Span){0};
  for (size_t id = 1; id < function->code.count; id++) {
    const Instruction* step = &function->code.items[id];
    bool is_unseen = step->opcode == I_CALL && !routine->callees[id] && !(step->flags & IN_LIBRARY);
    bool is_spelled = step->opcode == I_SPECIAL && step->flags & IS_SPELLED &&
                      !(keeps_lanes && step->detail == S_THREAD_INDEX && !step->number &&
                        gives_only_lane(function, id));
    if (is_unseen || step->flags & SEES_BLOCK ||
        (is_spelled && !span_holds(body, span_at(step->offset))))
      return (Obstacle){is_unseen ? OBSTACLE_UNSEEN_CODE : OBSTACLE_INDEX,
                        {function->file, step->offset}};
    if (is_spelled && !is_spread_kernel(remedy, routine) &&
        !has_span(&remedy->spread.readers, function->file, body))
      PUSH(remedy->spread.readers, (CodeSpan){function->file, body});
  }
  return (Obstacle){0};
}

// Its index would be mapped in a kernel that is not spread.
static Obstacle find_shared_reader(const Program* program, const Remedy* remedy) {
  EACH(entry, program->entries) {
    if (is_spread_kernel(remedy, *entry) || (*entry)->function->flags & IS_LAMBDA) continue;
    Routines reached = routines_reached(*entry);
    EACH(routine, reached) {
      const Function* function = (*routine)->function;
      if (function->outline.statements.count &&
          has_span(&remedy->spread.readers, function->file,
                   function->outline.statements.items[0].span))
        return (Obstacle){OBSTACLE_INDEX, place_of(function)};
    }
  }
  return (Obstacle){0};
}

static Obstacle add_launch(const KernelLaunch* launch, Remedy* remedy) {
  const unsigned* sizes = launch->shape.sizes;
  uint64_t threads = (uint64_t)sizes[0] * sizes[1] * sizes[2];
  if (!launch->size.end) return (Obstacle){OBSTACLE_LAUNCH, launch->place};
  if (threads > MOST_THREADS) return (Obstacle){OBSTACLE_LARGE_BLOCK, launch->place};
  remedy->spread.has_unknown_size |= !threads;
  if (!has_span(&remedy->spread.sizes, launch->place.file, launch->size))
    PUSH(remedy->spread.sizes, (CodeSpan){launch->place.file, launch->size});
  return (Obstacle){0};
}

Obstacle complete_spread(const Program* program, Remedy* remedy) {
  Obstacle obstacle = {0};
  bool keeps_lanes = true;
  EACH(launch, program->launches) {
    if (obstacle.kind || !is_spread_kernel(remedy, launch->kernel)) continue;
    obstacle = add_launch(launch->launch, remedy);
    const unsigned* sizes = launch->launch->shape.sizes;
    keeps_lanes &= sizes[1] * sizes[2] == 1 || (sizes[0] && sizes[0] % WARP_LANES == 0);
  }
  EACH(entry, program->entries) {
    if (!is_spread_kernel(remedy, *entry)) continue;
    if (!obstacle.kind && !remedy->spread.sizes.count)
      obstacle = (Obstacle){OBSTACLE_LAUNCH, place_of((*entry)->function)};
    remedy->spread.name = (*entry)->function->name;
    Routines reached = routines_reached(*entry);
    EACH(routine, reached) {
      if (!obstacle.kind) obstacle = add_reader(*routine, keeps_lanes, remedy);
    }
  }
  return obstacle.kind ? obstacle : find_shared_reader(program, remedy);
}
