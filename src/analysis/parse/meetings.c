// Decides whether a lock that a loop frees is still freed inside it after optimisation. Code that
// always leads out of a loop is moved after it, where the winner waits for lanes that wait for the
// lock. Only a call in which the lanes meet, between the release and every exit, prevents that.
#include "analysis/parse/hazards.h"

enum { DEEPEST_HELPER = 4 };

// One turn of the loop after another, in the order in which they run.
typedef struct {
  const Context* context;
  const Nodes* releases;
  bool released;  // and the lanes have not met since
  bool escapes;
} Turns;

typedef struct {
  bool every_lane;     // no branch within the loop leads here
  bool break_leaves;   // the loop, and not a switch or loop inside it
  bool return_leaves;  // false in a helper
  int depth;           // of helpers
} Reach;

static bool is_meeting(CXCursor callee) {
  const char* name = name_of(callee);
  if (equal(outer_namespace(callee), "cooperative_groups"))
    return word_in(name, "any all ballot sync") || starts_with(name, "shfl");
  return word_in(name, "__any __all __ballot __syncwarp") || starts_with(name, "__syncthreads") ||
         starts_with(name, "__shfl") || (starts_with(name, "__") && ends_with(name, "_sync"));
}

// Whether only some of the lanes that run the parent may run this child.
static bool is_branch(const Node* child) {
  const Node* parent = child->parent;
  enum CXBinaryOperatorKind kind = clang_getCursorBinaryOperatorKind(parent->cursor);
  bool chooses = parent->kind == CXCursor_IfStmt || parent->kind == CXCursor_SwitchStmt ||
                 parent->kind == CXCursor_ConditionalOperator || kind == CXBinaryOperator_LAnd ||
                 kind == CXBinaryOperator_LOr;
  return is_loop(parent) || (chooses && child != parent->first);
}

static void follow(Turns* turns, const Node* node, Reach reach);

static void follow_call(Turns* turns, const Node* call, Reach reach) {
  CXCursor callee = clang_getCursorReferenced(call->cursor);
  CXCursor helper = clang_getCursorDefinition(callee);
  if (is_meeting(callee)) {
    turns->released = false;
  } else if (is_function(helper.kind) && cursor_place(turns->context->unit, helper).file &&
             reach.depth < DEEPEST_HELPER) {
    follow(turns, build_tree(helper), (Reach){.every_lane = true, .depth = reach.depth + 1});
  }
}

static void follow(Turns* turns, const Node* node, Reach reach) {
  if (node->kind == CXCursor_LambdaExpr) reach = (Reach){.depth = reach.depth};
  if (is_loop(node) || node->kind == CXCursor_SwitchStmt) reach.break_leaves = false;
  EACH_CHILD(child, node) {
    Reach inner = reach;
    inner.every_lane &= !is_branch(child);
    follow(turns, child, inner);
  }
  if (node->kind == CXCursor_CallExpr && reach.every_lane && turns->released)
    follow_call(turns, node, reach);
  EACH(release, *turns->releases) turns->released |= *release == node;
  bool jumps = node->kind == CXCursor_ReturnStmt || node->kind == CXCursor_GotoStmt;
  if ((jumps && reach.return_leaves) || (node->kind == CXCursor_BreakStmt && reach.break_leaves))
    turns->escapes |= turns->released;
}

// libclang leaves out the parts of `for (;;)` that are missing. NULL if this is one of them.
static const Node* condition_of(const Node* loop) {
  if (loop->kind == CXCursor_DoStmt) return loop->last;
  if (loop->kind == CXCursor_WhileStmt) return loop->first;
  EACH_CHILD(part, loop) {
    CXType type = clang_getCursorType(part->cursor);
    if (part != loop->last && (type.kind == CXType_Bool || type.kind == CXType_Dependent) &&
        clang_getCursorBinaryOperatorKind(part->cursor) != CXBinaryOperator_Assign)
      return part;
  }
  return NULL;
}

bool lanes_meet_before_leaving(const Context* context, const Node* loop, const Nodes* releases) {
  const Node* body = loop->kind == CXCursor_DoStmt ? loop->first : loop->last;
  const Node* condition = condition_of(loop);
  const Node* increment = condition && condition->next != body ? condition->next : NULL;
  long long constant = 0;
  Turns turns = {.context = context, .releases = releases};
  Reach reach = {.every_lane = true, .break_leaves = true, .return_leaves = true};
  // An exit that stands above the release is taken in the next turn.
  for (int turn = 0; turn < 2; turn++) {
    follow(&turns, body, reach);
    if (increment) follow(&turns, increment, reach);
    if (!condition || evaluate_integer(condition->cursor, &constant)) continue;
    follow(&turns, condition, reach);
    turns.escapes |= turns.released;
  }
  return !turns.escapes;
}
