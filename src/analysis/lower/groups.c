// Cooperative groups. A group's object holds its width, or for a coalesced one its mask.
#include "analysis/lower/lower.h"
#include "target/waves.h"

typedef struct {
  ValueId members;
  bool has_mask;
  bool is_grid;
  bool may_span_warps;
} Group;

typedef struct {
  const char* names;
  Collective collective;
  size_t value_count;
} Member;

static const Member members[] = {
    {"sync synchronize", C_SYNC, 0},
    {"any", C_ANY, 1},
    {"all", C_ALL, 1},
    {"ballot", C_BALLOT, 1},
    {"shfl", C_SHUFFLE, 2},
    {"shfl_up shfl_down shfl_xor", C_EXCHANGE, 2},
    {"match_any match_all", C_MATCH, 1},
    {"reduce", C_REDUCE, 1},
    {"inclusive_scan exclusive_scan", C_EXCHANGE, 1},
};

// 0 if the type does not say. A template's unknown group is taken for a warp.
static int64_t width_of_type(CXType type) {
  CXCursor group = class_of(type);
  const char* name = clang_Cursor_isNull(group) ? "" : name_of(group);
  if (word_in(name, "thread_block grid_group cluster_group")) return WHOLE_BLOCK;
  if (word_in(name, "thread_group coalesced_group")) return 0;
  bool is_sized = group.kind != CXCursor_ClassTemplate &&
                  clang_Cursor_getNumTemplateArguments(group) > 0 &&
                  clang_Cursor_getTemplateArgumentKind(group, 0) == CXTemplateArgumentKind_Integral;
  return is_sized ? clang_Cursor_getTemplateArgumentValue(group, 0) : WARP_LANES;
}

// A rewrite may name the function's group, if it has just one and that is a tile in a variable.
static void note_group(Lowering* lowering, const Node* node, int64_t width) {
  Outline* outline = &lowering->function.outline;
  CXCursor variable = clang_getCursorReferenced(without_wrapping(node)->cursor);
  Place place = cursor_place(lowering->context->unit, variable);
  if (width > WARP_LANES) return;
  bool is_named = width && without_wrapping(node)->kind == CXCursor_DeclRefExpr && place.file;
  lowering->has_several_groups |=
      !is_named || (outline->tile && outline->tile_offset != place.offset);
  outline->tile = lowering->has_several_groups ? NULL : name_of(variable);
  outline->tile_offset = (uint32_t)place.offset;
}

static Group group_of(Lowering* lowering, const Call* call) {
  const Node* node = call->is_method         ? call->object
                     : call->arguments.count ? call->arguments.items[0]
                                             : NULL;
  CXType type = node ? clang_getCursorType(without_wrapping(node)->cursor)
                     : clang_getCursorType(clang_getCursorSemanticParent(call->callee));
  ValueId object = 0;
  if (node) {
    object = call->is_method ? object_address(lowering, call)
                             : operand_address(lowering, lower_expression(lowering, node));
  }
  const char* name = clang_Cursor_isNull(class_of(type)) ? "" : name_of(class_of(type));
  int64_t width = width_of_type(type);
  if (node) note_group(lowering, node, width);
  return (Group){width || !object ? emit_constant(lowering, width) : emit_load(lowering, object),
                 equal(name, "coalesced_group"), equal(name, "grid_group"),
                 width > WARP_LANES || equal(name, "thread_group")};
}

static ValueId emit_collective(Lowering* lowering, const Call* call, Group group,
                               Collective collective, ValueId value, ValueId source) {
  return emit_at(lowering, call->node,
                 (Instruction){I_COLLECTIVE, collective, group.has_mask ? HAS_MASK : 0,
                               .operands = {value, source, group.members},
                               .name = format("%s()", call->name)});
}

static ValueId block_size(Lowering* lowering) {
  ValueId size = emit_special(lowering, S_BLOCK_SIZE, 0);
  for (int axis = 1; axis < 3; axis++)
    size = emit_arithmetic(lowering, A_MULTIPLY, size, emit_special(lowering, S_BLOCK_SIZE, axis));
  return size;
}

static ValueId rank_in(Lowering* lowering, const Call* call, Group group) {
  if (group.has_mask) return emit_collective(lowering, call, group, C_RANK, 0, 0);
  if (group.may_span_warps) note_hidden_index(lowering, call->node);
  ValueId rank = emit_special(lowering, S_THREAD_RANK, 0);
  if (!group.is_grid) return emit_arithmetic(lowering, A_REMAINDER, rank, group.members);
  ValueId before = emit_arithmetic(lowering, A_MULTIPLY, emit_special(lowering, S_BLOCK_INDEX, 0),
                                   block_size(lowering));
  return emit_arithmetic(lowering, A_ADD, before, rank);
}

static ValueId size_of_group(Lowering* lowering, const Call* call) {
  Group group = group_of(lowering, call);
  if (group.may_span_warps) note_hidden_index(lowering, call->node);
  if (group.has_mask) return emit_arithmetic(lowering, A_OTHER, group.members, 0);
  ValueId size = emit_arithmetic(lowering, A_MINIMUM, group.members, block_size(lowering));
  return group.is_grid
             ? emit_arithmetic(lowering, A_MULTIPLY, size, emit_special(lowering, S_GRID_SIZE, 0))
             : size;
}

static ValueId index_of(Lowering* lowering, Special special) {
  static const char* const axes[] = {"x", "y", "z"};
  ValueId index = emit_temporary(lowering, emit_unknown(lowering));
  for (int axis = 0; axis < 3; axis++)
    emit_store(lowering, emit_field(lowering, index, axes[axis]),
               emit_special(lowering, special, axis));
  return emit_load(lowering, index);
}

static ValueId lower_invoke_one(Lowering* lowering, const Call* call) {
  Group group = group_of(lowering, call);
  // As the runtime does.
  emit_pin(lowering, call);
  ValueId zero = emit_constant(lowering, 0);
  ValueId result = emit_temporary(lowering, zero);
  int64_t end =
      emit_if(lowering, emit_arithmetic(lowering, A_EQUAL, rank_in(lowering, call, group), zero),
              call->node);
  emit_store(lowering, result, call_object(lowering, call, call->arguments.items[1]));
  emit_label(lowering, end, NULL);
  return emit_collective(lowering, call, group, C_SHUFFLE, emit_load(lowering, result), zero);
}

static ValueId lower_new_group(Lowering* lowering, const Call* call) {
  int64_t width = width_of_type(clang_getCursorType(call->node->cursor));
  if (width) return emit_constant(lowering, width);
  if (equal(call->name, "tiled_partition")) return argument_value(lowering, call, 1);
  if (equal(call->name, "coalesced_threads"))
    return emit_at(lowering, call->node, (Instruction){I_COLLECTIVE, C_ACTIVE_MASK, HAS_MASK});
  Group parent = group_of(lowering, call);
  return emit_collective(lowering, call, parent, C_MATCH, argument_value(lowering, call, 1), 0);
}

static ValueId lower_query(Lowering* lowering, const Call* call) {
  const char* name = call->name;
  if (equal(name, "thread_rank")) return rank_in(lowering, call, group_of(lowering, call));
  if (word_in(name,
              "this_thread_block this_grid this_cluster this_thread coalesced_threads "
              "tiled_partition labeled_partition binary_partition"))
    return lower_new_group(lowering, call);
  if (clang_Cursor_isNull(call->callee)) return 0;
  if (word_in(name, "size num_threads group_size")) return size_of_group(lowering, call);
  if (word_in(name, "meta_group_rank thread_index")) note_hidden_index(lowering, call->node);
  if (equal(name, "meta_group_rank")) {
    ValueId rank = emit_special(lowering, S_THREAD_RANK, 0);
    return emit_arithmetic(lowering, A_DIVIDE, rank, group_of(lowering, call).members);
  }
  if (equal(name, "thread_index")) return index_of(lowering, S_THREAD_INDEX);
  if (equal(name, "group_index")) return index_of(lowering, S_BLOCK_INDEX);
  if (starts_with(name, "invoke_one") && call->arguments.count == 2 && call->arguments.items[1])
    return lower_invoke_one(lowering, call);
  return 0;
}

static bool may_be_of_groups(const Call* call) {
  if (!clang_Cursor_isNull(call->callee))
    return equal(outer_namespace(call->callee), "cooperative_groups");
  if (!call->is_method)
    return word_in(call->name, "tiled_partition labeled_partition binary_partition");
  CXCursor object_class = class_of(clang_getCursorType(call->object->cursor));
  return clang_Cursor_isNull(object_class) ||
         equal(outer_namespace(object_class), "cooperative_groups");
}

bool lower_group_call(Lowering* lowering, const Call* call, Operand* result) {
  if (!may_be_of_groups(call)) return false;
  bool is_static = !call->is_method && !clang_Cursor_isNull(call->callee) &&
                   call->callee.kind == CXCursor_CXXMethod;
  size_t first = !call->is_method && !is_static;
  for (size_t i = 0; i < COUNT(members); i++) {
    if (!word_in(call->name, members[i].names) ||
        call->arguments.count < first + members[i].value_count)
      continue;
    Group group = group_of(lowering, call);
    ValueId values[2] = {0};
    for (size_t index = 0; index < members[i].value_count && index < COUNT(values); index++)
      values[index] = argument_value(lowering, call, first + index);
    *result = as_value(
        emit_collective(lowering, call, group, members[i].collective, values[0], values[1]));
    return true;
  }
  *result = as_value(lower_query(lowering, call));
  return result->value != 0;
}
