// Finds an `if` that splits a warp, where both branches call one _sync function with one mask. CUDA
// lets the two calls meet. Only a condition that plainly depends on the lane counts.
#include "analysis/parse/hazards.h"

enum { WARP_SIZE = 32, DEEPEST_VARIABLE = 4 };

typedef enum { SAME_IN_WARP, THREAD_NUMBER, DIFFERS_BY_LANE } Spread;

static Spread spread_of(const Context* context, const Node* node, int depth);

static Spread wider(Spread left, Spread right) { return left > right ? left : right; }

// What `number OPERATOR constant` is, where the numbers of a warp start at a multiple of 32.
static Spread spread_with_constant(enum CXBinaryOperatorKind kind, long long constant) {
  bool splits = false;
  switch (kind) {
    case CXBinaryOperator_Add:
    case CXBinaryOperator_Sub: return constant % WARP_SIZE ? SAME_IN_WARP : THREAD_NUMBER;
    case CXBinaryOperator_Rem:
      if (constant > WARP_SIZE && constant % WARP_SIZE == 0) return THREAD_NUMBER;
      splits = constant > 1;
      break;
    case CXBinaryOperator_And: splits = (constant & (WARP_SIZE - 1)) && constant < WARP_SIZE; break;
    case CXBinaryOperator_LT:
    case CXBinaryOperator_GE:
    case CXBinaryOperator_Div: splits = constant % WARP_SIZE; break;
    case CXBinaryOperator_LE:
    case CXBinaryOperator_GT: splits = constant % WARP_SIZE != WARP_SIZE - 1; break;
    case CXBinaryOperator_EQ:
    case CXBinaryOperator_NE: splits = true; break;
    default: break;
  }
  return splits ? DIFFERS_BY_LANE : SAME_IN_WARP;
}

static Spread spread_of_operation(const Context* context, const Node* node, int depth) {
  enum CXBinaryOperatorKind kind = clang_getCursorBinaryOperatorKind(node->cursor);
  Spread left = spread_of(context, node->first, depth);
  long long constant = WARP_SIZE;
  if (left == THREAD_NUMBER && (equal(squeezed_text(context, node->last), "warpSize") ||
                                evaluate_integer(node->last->cursor, &constant))) {
    return spread_with_constant(kind, constant);
  }
  // `threadIdx.x - lane` is the same in the whole warp again.
  if (kind == CXBinaryOperator_Sub) return SAME_IN_WARP;
  Spread both = wider(left, spread_of(context, node->last, depth));
  return kind == CXBinaryOperator_Add || both == DIFFERS_BY_LANE ? both : SAME_IN_WARP;
}

static Spread spread_of(const Context* context, const Node* node, int depth) {
  node = without_wrapping(node);
  if (node->kind == CXCursor_BinaryOperator && node->first)
    return spread_of_operation(context, node, depth);
  if (clang_getCursorUnaryOperatorKind(node->cursor) == CXUnaryOperator_LNot)
    return spread_of(context, node->first, depth) ? DIFFERS_BY_LANE : SAME_IN_WARP;
  if (equal(squeezed_text(context, node), "threadIdx.x")) return THREAD_NUMBER;
  CXCursor variable = clang_getCursorReferenced(node->cursor);
  if (node->kind != CXCursor_DeclRefExpr || variable.kind != CXCursor_VarDecl ||
      depth == DEEPEST_VARIABLE)
    return SAME_IN_WARP;
  const Node* value = build_tree(variable)->last;
  return value && clang_isExpression(value->kind) ? spread_of(context, value, depth + 1)
                                                  : SAME_IN_WARP;
}

// The function and its mask, or NULL if the node is no such call.
static const char* meeting_at(const Context* context, const Node* node) {
  const char* name = node->kind == CXCursor_CallExpr ? name_of(node->cursor) : "";
  bool is_barrier = equal(name, "__syncwarp");
  if (!is_barrier && !(starts_with(name, "__") && ends_with(name, "_sync"))) return NULL;
  CXCursor mask = clang_Cursor_getArgument(node->cursor, 0);
  long long lanes = 0;
  if (evaluate_integer(mask, &lanes)) return format("%s %lld", name, lanes);
  // Each branch may work out a mask of its own, with one spelling.
  const Node* argument = argument_node(node, 0);
  if (!argument || without_wrapping(argument)->kind != CXCursor_DeclRefExpr) return NULL;
  CXCursor variable = root_declaration(argument);
  bool is_every_lane = ends_with(squeezed_text(context, build_tree(variable)), "=__activemask()");
  return is_every_lane ? format("%s %p", name, variable.data[0]) : NULL;
}

static void collect_meetings(const Context* context, const Node* node, Strings* meetings) {
  const char* meeting = meeting_at(context, node);
  if (meeting) push_unique(meetings, meeting);
  EACH_CHILD(child, node) collect_meetings(context, child, meetings);
}

void examine_branches(const Context* context, const Node* statement) {
  const Node* taken = statement->first ? statement->first->next : NULL;
  if (!taken || !taken->next || !clang_isExpression(statement->first->kind) ||
      spread_of(context, statement->first, 0) == SAME_IN_WARP)
    return;
  Strings first = {0};
  Strings second = {0};
  collect_meetings(context, taken, &first);
  collect_meetings(context, taken->next, &second);
  EACH(meeting, first) {
    if (!strings_contain(&second, *meeting)) continue;
    record_hazard(context, statement, "split",
                  copy_slice((Slice){*meeting, strcspn(*meeting, " ")}));
    return;
  }
}
