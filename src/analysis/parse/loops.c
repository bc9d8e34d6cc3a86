// Decides whether a loop can end only when another thread acts. First it finds all that the loop's
// exits depend on, then the atomics and volatile reads among that, inside helper functions too.
// A loop is left alone if it counts, moves to other addresses, or retries with what it last saw.
#include "analysis/parse/hazards.h"

enum { DEEPEST_HELPER = 4 };

typedef struct {
  const char* lock;  // the name of the first of each that the exit depends on
  const char* wait;
  const char* poll;
  const char* lock_address;
  bool progresses;  // something may end the loop without another thread's help
} Evidence;

static void add_node(Nodes* nodes, const Node* node) {
  EACH(known, *nodes) {
    if (*known == node) return;
  }
  PUSH(*nodes, node);
}

// `if (...) continue;`, or a branch that ends so.
static bool skips_the_rest(const Node* statement) {
  const Node* last =
      statement->kind == CXCursor_IfStmt && statement->first ? statement->first->next : NULL;
  if (last && last->kind == CXCursor_CompoundStmt) last = last->last;
  return last && last->kind == CXCursor_ContinueStmt;
}

static void add_guards(Nodes* deciders, const Node* node, const Node* loop) {
  for (; node != loop; node = node->parent) {
    for (const Node* earlier = node->parent->first; earlier != node; earlier = earlier->next) {
      if (skips_the_rest(earlier)) add_node(deciders, earlier->first);
    }
    if (node->parent->kind == CXCursor_IfStmt && node != node->parent->first)
      add_node(deciders, node->parent->first);
  }
}

static void add_exits(Nodes* deciders, const Node* node, const Node* loop, bool breaks_count) {
  if (node->kind == CXCursor_ReturnStmt || node->kind == CXCursor_GotoStmt ||
      (node->kind == CXCursor_BreakStmt && breaks_count)) {
    add_guards(deciders, node, loop);
  }
  if (node->kind == CXCursor_LambdaExpr) return;
  bool captures_break = node != loop && (is_loop(node) || node->kind == CXCursor_SwitchStmt);
  EACH_CHILD(child, node) add_exits(deciders, child, loop, breaks_count && !captures_break);
}

// libclang leaves out the parts of `for (;;)` that are missing, so the condition is known by type.
static void add_condition(Nodes* deciders, const Node* loop) {
  const Node* body = loop->kind == CXCursor_DoStmt ? loop->first : loop->last;
  EACH_CHILD(part, loop) {
    if (part != body && clang_getCursorType(part->cursor).kind == CXType_Bool)
      add_node(deciders, part);
  }
}

// Returns false if the loop counts towards an exit.
static bool find_deciders(const Node* loop, const Writes* writes, Nodes* deciders) {
  Variables variables = {0};
  add_condition(deciders, loop);
  add_exits(deciders, loop, loop, true);
  for (size_t i = 0; i < deciders->count; i++) {
    if (!add_variables_read(&variables, deciders->items[i])) continue;
    EACH(write, *writes) {
      if (!has_variable(&variables, write->variable)) continue;
      if (write->steps) return false;
      add_node(deciders, write->value ? write->value : write->statement);
      add_guards(deciders, write->statement, loop);
    }
  }
  return true;
}

// `expected` of a class's compare-exchange is fixed only if the loop sets it again each time.
static bool expects_fixed_value(const Context* context, const Node* call,
                                const Operation* operation, const Writes* writes) {
  bool is_member = operation->callee.kind != CXCursor_FunctionDecl;
  const Node* expected = argument_node(call, is_member ? 0 : 1);
  if (operation->family == FAMILY_LEGACY) return is_invariant(context, expected, writes);
  Writes resets = {0};
  bool is_reset = false;
  const void* variable = root_declaration(expected).data[0];
  EACH(write, *writes) {
    if (write->statement != call) PUSH(resets, *write);
    is_reset |= write->variable == variable && write->value;
  }
  return is_reset && is_invariant(context, expected, &resets);
}

static bool only_reads(const Context* context, const Node* call, const Operation* operation) {
  if (operation->operation == OP_LOAD) return true;
  int count = clang_Cursor_getNumArguments(call->cursor);
  const Node* operand = argument_node(call, operation->callee.kind == CXCursor_FunctionDecl);
  if (!operand) return false;
  if (operation->operation == OP_COMPARE_EXCHANGE && count == 3 && argument_node(call, 2)) {
    return operation->family == FAMILY_LEGACY &&
           equal(squeezed_text(context, operand), squeezed_text(context, argument_node(call, 2))) &&
           *squeezed_text(context, operand);
  }
  long long value = 1;
  return (operation->operation == OP_FETCH_ADD || operation->operation == OP_FETCH_SUB ||
          operation->operation == OP_FETCH_OR || operation->operation == OP_FETCH_XOR) &&
         evaluate_integer(operand->cursor, &value) && !value;
}

// Whether the load is compared with a variable that the loop sets.
static bool is_validation(const Writes* writes, const Node* load) {
  const Node* comparison = load->parent;
  while (comparison && comparison->kind == CXCursor_UnexposedExpr) comparison = comparison->parent;
  Variables compared = {0};
  if (comparison && comparison->kind == CXCursor_BinaryOperator &&
      clang_getCursorBinaryOperatorKind(comparison->cursor) != CXBinaryOperator_Assign) {
    add_variables_read(&compared, comparison);
  }
  EACH(write, *writes) {
    if (has_variable(&compared, write->variable)) return true;
  }
  return false;
}

static void weigh_operation(const Context* context, const Node* call, const Operation* operation,
                            const Writes* writes, Evidence* evidence) {
  const char* name = name_of(operation->callee);
  bool is_cas = operation->operation == OP_COMPARE_EXCHANGE;
  bool takes =
      is_cas
          ? expects_fixed_value(context, call, operation, writes)
          : (operation->operation == OP_EXCHANGE || operation->operation == OP_FETCH_OR ||
             operation->operation == OP_FETCH_AND) &&
                is_invariant(context,
                             argument_node(call, operation->callee.kind == CXCursor_FunctionDecl),
                             writes);
  bool stays = is_invariant(context, operation->object, writes);
  if (stays && only_reads(context, call, operation)) {
    // A load that validates a snapshot succeeds once the others hold still.
    evidence->progresses |= is_validation(writes, call);
    if (!evidence->wait) evidence->wait = starts_with(name, "operator") ? "load" : name;
  } else if (stays && takes) {
    evidence->lock = name;
    evidence->lock_address = operation->object ? name_of(root_declaration(operation->object)) : "";
  } else if (operation->operation != OP_FENCE && operation->operation != OP_NOTIFY) {
    evidence->progresses = true;
  }
}

static void weigh_poll(const Context* context, const Node* address, const Writes* writes,
                       Evidence* evidence) {
  if (is_invariant(context, address, writes)) {
    evidence->poll = name_of(root_declaration(address));
  } else {
    evidence->progresses = true;
  }
}

static bool is_volatile_read(const Node* node) {
  if (node->kind != CXCursor_UnexposedExpr || !node->first) return false;
  CXType type = clang_getCanonicalType(clang_getCursorType(node->first->cursor));
  return clang_isVolatileQualifiedType(type) && type.kind != CXType_Record &&
         clang_getArrayElementType(type).kind == CXType_Invalid;
}

static void weigh(const Context* context, const Node* node, const Writes* writes, int depth,
                  Evidence* evidence);

// The name of what a helper is called on, or of its first argument.
static const char* subject_of(const Node* call) {
  const Node* argument = argument_node(call, 0);
  return name_of(root_declaration(argument ? argument : called_object(call)));
}

// A helper's result counts as its whole body. Its locals are set anew at each call, as in a loop.
static void weigh_helper(const Context* context, const Node* call, const Writes* writes, int depth,
                         Evidence* evidence) {
  CXCursor helper = clang_getCursorDefinition(clang_getCursorReferenced(call->cursor));
  if (!is_function(helper.kind) || !cursor_place(context->unit, helper).file ||
      depth == DEEPEST_HELPER)
    return;
  const Node* body = build_tree(helper);
  Writes own = writes_in(context, body);
  Evidence inside = {0};
  weigh(context, body, &own, depth + 1, &inside);
  if (!inside.lock && !inside.wait && !inside.poll && !inside.progresses) return;
  bool stays = true;
  EACH_CHILD(argument, call) stays &= is_invariant(context, argument, writes);
  evidence->progresses |= inside.progresses || !stays;
  if (inside.lock) evidence->lock = name_of(helper);
  if (inside.lock) evidence->lock_address = subject_of(call);
  if (inside.wait) evidence->wait = name_of(helper);
  if (inside.poll) evidence->poll = inside.poll;
}

static bool tries_semaphore(const Node* node) {
  return node->kind == CXCursor_CallExpr && equal(name_of(node->cursor), "try_acquire") &&
         equal(outer_namespace(clang_getCursorReferenced(node->cursor)), "cuda");
}

static void weigh(const Context* context, const Node* node, const Writes* writes, int depth,
                  Evidence* evidence) {
  Operation operation;
  if (node->kind == CXCursor_CallExpr && read_operation(context, node, &operation)) {
    weigh_operation(context, node, &operation, writes, evidence);
  } else if (node->kind == CXCursor_CallExpr && word_in(name_of(node->cursor), "__ldcg __ldcv")) {
    weigh_poll(context, argument_node(node, 0), writes, evidence);
  } else if (tries_semaphore(node)) {
    evidence->lock = "try_acquire";
    evidence->lock_address = subject_of(node);
    evidence->progresses |= !is_invariant(context, called_object(node), writes);
  } else if (node->kind == CXCursor_CallExpr) {
    weigh_helper(context, node, writes, depth, evidence);
    evidence->progresses |= word_in(name_of(node->cursor), "clock clock64");
  } else if (is_volatile_read(node)) {
    weigh_poll(context, node->first, writes, evidence);
  }
  EACH_CHILD(child, node) weigh(context, child, writes, depth, evidence);
}

typedef struct {
  bool works;      // it stores to memory, or calls something that does more than pause
  Nodes releases;  // of the lock
  bool meets;      // the lanes meet in it, so the wave acts as one
} Body;

static void survey_body(const Context* context, const Node* node, const Nodes* deciders,
                        const Evidence* evidence, Body* body) {
  const char* name = node->kind == CXCursor_CallExpr ? name_of(node->cursor) : "";
  body->meets |= strstr(name, "shfl") || strstr(name, "ballot");
  bool decides = false;
  for (const Node* at = node; at && !decides; at = at->parent) {
    EACH(decider, *deciders) decides |= *decider == at;
  }
  Operation operation;
  bool assigns = clang_getCursorBinaryOperatorKind(node->cursor) >= CXBinaryOperator_Assign &&
                 clang_getCursorBinaryOperatorKind(node->cursor) <= CXBinaryOperator_OrAssign;
  bool stores = assigns && without_wrapping(node->first)->kind != CXCursor_DeclRefExpr;
  bool is_atomic = *name && read_operation(context, node, &operation);
  bool pauses = strstr(name, "sleep") || strstr(name, "fence") || strstr(name, "backoff") ||
                strstr(name, "pause") || strstr(name, "yield") ||
                word_in(name, "min max __syncwarp __syncthreads atomic_ref") ||
                (is_atomic && operation.operation == OP_LOAD);
  if (!decides && (stores || (*name && !pauses))) {
    body->works = true;
    const char* address = is_atomic || stores
                              ? name_of(root_declaration(stores ? node->first : operation.object))
                              : subject_of(node);
    if (strstr(name, "unlock") || strstr(name, "release") ||
        (evidence->lock && *address && equal(address, evidence->lock_address)))
      PUSH(body->releases, node);
  }
  EACH_CHILD(child, node) survey_body(context, child, deciders, evidence, body);
}

void examine_loop(const Context* context, const Node* loop) {
  Writes writes = {0};
  Writes all = writes_in(context, loop);
  EACH(write, all) {
    // The declaration in `for (T x = ...;` runs once.
    const Node* holder = write->statement->parent;
    if (write->statement->kind != CXCursor_VarDecl || holder != loop->first ||
        holder == loop->last || loop->kind != CXCursor_ForStmt)
      PUSH(writes, *write);
  }
  Nodes deciders = {0};
  if (!find_deciders(loop, &writes, &deciders)) return;
  Evidence evidence = {0};
  EACH(decider, deciders) weigh(context, *decider, &writes, 0, &evidence);
  if (evidence.progresses || (!evidence.lock && !evidence.wait && !evidence.poll)) return;
  Body body = {0};
  survey_body(context, loop, &deciders, &evidence, &body);
  if (evidence.poll && !evidence.lock) {
    if (!body.works) record_hazard(context, loop, "poll", evidence.poll);
  } else if (is_single_threaded(context, loop)) {
    return;
  } else if (evidence.lock) {
    if (body.releases.count && lanes_meet_before_leaving(context, loop, &body.releases)) return;
    // What the losers run too, such as a wait on the lock, is not what frees it.
    Nodes guards = {0};
    EACH(release, body.releases) add_guards(&guards, *release, loop);
    const char* kind = guards.count ? "unvoted-lock" : "lock";
    record_hazard(context, loop, body.meets ? "warp-lock" : kind, evidence.lock);
  } else if (!body.works) {
    record_hazard(context, loop, "wait", evidence.wait);
  }
}
