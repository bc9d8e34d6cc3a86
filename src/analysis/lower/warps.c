// The intrinsics through which the threads of a warp or a block meet.
#include "analysis/lower/lower.h"

typedef enum { OVER_MASK, OVER_ACTIVE_LANES, OVER_BLOCK } Members;

typedef struct {
  const char* names;
  Collective collective;
  Members members;
} Intrinsic;

static const Intrinsic intrinsics[] = {
    {"__syncthreads __barrier_sync __barrier_sync_count", C_SYNC, OVER_BLOCK},
    {"__syncthreads_or", C_ANY, OVER_BLOCK},
    {"__syncthreads_and", C_ALL, OVER_BLOCK},
    {"__syncthreads_count", C_REDUCE, OVER_BLOCK},
    {"__syncwarp", C_SYNC, OVER_MASK},
    {"__any_sync", C_ANY, OVER_MASK},
    {"__all_sync __uni_sync", C_ALL, OVER_MASK},
    {"__ballot_sync", C_BALLOT, OVER_MASK},
    {"__shfl_sync", C_SHUFFLE, OVER_MASK},
    {"__shfl_up_sync __shfl_down_sync __shfl_xor_sync", C_EXCHANGE, OVER_MASK},
    {"__match_any_sync __match_all_sync", C_MATCH, OVER_MASK},
    {"__reduce_add_sync __reduce_min_sync __reduce_max_sync __reduce_and_sync __reduce_or_sync "
     "__reduce_xor_sync",
     C_REDUCE, OVER_MASK},
    {"__activemask", C_ACTIVE_MASK, OVER_ACTIVE_LANES},
    {"__any", C_ANY, OVER_ACTIVE_LANES},
    {"__all", C_ALL, OVER_ACTIVE_LANES},
    {"__ballot", C_BALLOT, OVER_ACTIVE_LANES},
    {"__shfl", C_SHUFFLE, OVER_ACTIVE_LANES},
    {"__shfl_up __shfl_down __shfl_xor", C_EXCHANGE, OVER_ACTIVE_LANES},
};

static ValueId members_of(Lowering* lowering, const Call* call, Members members) {
  if (members == OVER_BLOCK) return emit_constant(lowering, WHOLE_BLOCK);
  if (members == OVER_ACTIVE_LANES)
    return emit_at(lowering, call->node, (Instruction){I_COLLECTIVE, C_ACTIVE_MASK, HAS_MASK});
  return call->arguments.count ? argument_value(lowering, call, 0)
                               : emit_constant(lowering, UINT32_MAX);
}

static ValueId lower_intrinsic(Lowering* lowering, const Call* call, const Intrinsic* intrinsic) {
  Instruction step = {I_COLLECTIVE, intrinsic->collective,
                      intrinsic->members == OVER_BLOCK ? 0 : HAS_MASK, .name = call->name};
  step.operands[2] = members_of(lowering, call, intrinsic->members);
  if (intrinsic->collective == C_ACTIVE_MASK) return step.operands[2];
  size_t first = intrinsic->members == OVER_MASK;
  for (size_t i = 0; i < 2 && first + i < call->arguments.count; i++)
    step.operands[i] = argument_value(lowering, call, first + i);
  long long width = 0;
  const Node* given = first + 2 < call->arguments.count ? call->arguments.items[first + 2] : NULL;
  if (given && evaluate_integer(given->cursor, &width)) step.number = width;
  return emit_at(lowering, call->node, step);
}

bool lower_warp_call(Lowering* lowering, const Call* call, Operand* result) {
  bool is_ours = !call->is_method && !clang_Cursor_isNull(call->callee) &&
                 equal(outer_namespace(call->callee), "cu2hip");
  const char* name = is_ours ? format("__%s", call->name) : call->name;
  for (size_t i = 0; i < COUNT(intrinsics) && starts_with(name, "__"); i++) {
    if (!word_in(name, intrinsics[i].names)) continue;
    *result = as_value(lower_intrinsic(lowering, call, &intrinsics[i]));
    return true;
  }
  return false;
}
