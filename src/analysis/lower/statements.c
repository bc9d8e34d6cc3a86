#include "analysis/lower/lower.h"
#include "tree/tokens.h"

static void run_destructors(Lowering* lowering, size_t kept) {
  for (size_t i = lowering->destructors.count; i-- > kept;)
    emit(lowering, lowering->destructors.items[i]);
}

static void end_scope(Lowering* lowering, size_t kept) {
  run_destructors(lowering, kept);
  lowering->destructors.count = kept;
}

static void lower_scoped(Lowering* lowering, const Node* node) {
  size_t kept = lowering->destructors.count;
  lower_statement(lowering, node);
  end_scope(lowering, kept);
}

static JumpTarget new_target(Lowering* lowering) {
  return (JumpTarget){new_labels(lowering, 1), lowering->destructors.count, true};
}

static void leave_to(Lowering* lowering, JumpTarget target) {
  if (!target.exists) return;
  run_destructors(lowering, target.live_objects);
  emit_jump(lowering, target.label);
}

static size_t keyword_token(const Lowering* lowering, const Node* node, const File** file) {
  Place place = spelled_place(lowering->context->unit, clang_getCursorLocation(node->cursor));
  *file = place.file;
  return place.file ? token_starting_at(place.file, place.offset) : NO_TOKEN;
}

// Lowers the declarations that may come before a condition, and returns the condition.
static const Node* lower_head(Lowering* lowering, const Node* node) {
  const Node* child = node->first;
  for (; child && child->next && !clang_isExpression(child->kind); child = child->next)
    lower_statement(lowering, child);
  return child;
}

static void lower_if(Lowering* lowering, const Node* node) {
  const Node* condition = lower_head(lowering, node);
  if (!condition || !condition->next) return;
  const File* file = NULL;
  size_t keyword = keyword_token(lowering, node, &file);
  long long number = 0;
  bool is_decided = file && token_is(file, keyword + 1, "constexpr") &&
                    evaluate_integer(condition->cursor, &number);
  int64_t other = emit_if(
      lowering, is_decided ? emit_constant(lowering, number) : lower_value(lowering, condition),
      node);
  lower_scoped(lowering, condition->next);
  int64_t end = condition->next->next ? new_labels(lowering, 1) : other;
  if (end != other) {
    emit_jump(lowering, end);
    emit_label(lowering, other, NULL);
    lower_scoped(lowering, node->last);
  }
  emit_label(lowering, end, NULL);
}

typedef struct {
  int64_t header;
  JumpTarget outer_break;
  JumpTarget outer_continue;
} OpenLoop;

static OpenLoop open_loop(Lowering* lowering, const Node* node) {
  OpenLoop loop = {new_labels(lowering, 1), lowering->on_break, lowering->on_continue};
  lowering->on_break = new_target(lowering);
  lowering->on_continue = new_target(lowering);
  emit_label(lowering, loop.header, node);
  return loop;
}

static void leave_unless(Lowering* lowering, ValueId condition, const Node* node) {
  ValueId ends = emit_arithmetic(lowering, A_EQUAL, condition, emit_constant(lowering, 0));
  int64_t stays = emit_if(lowering, ends, node);
  leave_to(lowering, lowering->on_break);
  emit_label(lowering, stays, NULL);
}

static void lower_body(Lowering* lowering, const Node* body) {
  lower_statement(lowering, body);
  end_scope(lowering, lowering->on_continue.live_objects);
  emit_label(lowering, lowering->on_continue.label, NULL);
}

static void close_loop(Lowering* lowering, OpenLoop loop) {
  emit_jump(lowering, loop.header);
  emit_label(lowering, lowering->on_break.label, NULL);
  lowering->on_break = loop.outer_break;
  lowering->on_continue = loop.outer_continue;
}

static void lower_while(Lowering* lowering, const Node* node) {
  OpenLoop loop = open_loop(lowering, node);
  if (node->kind == CXCursor_DoStmt) {
    lower_body(lowering, node->first);
    leave_unless(lowering, lower_value(lowering, node->last), node);
  } else {
    leave_unless(lowering, lower_value(lowering, lower_head(lowering, node)), node);
    lower_body(lowering, node->last);
  }
  close_loop(lowering, loop);
}

// libclang leaves out the parts that are missing, so the tokens must say which those are.
static void find_for_parts(const Lowering* lowering, const Node* node, const Node** parts) {
  const File* file = NULL;
  size_t open = keyword_token(lowering, node, &file) + 1;
  size_t close = file && token_is(file, open, "(") ? closing_bracket(file, open) : NO_TOKEN;
  bool is_missing[3] = {false};
  size_t part = 0;
  for (size_t i = open + 1, start = i; close != NO_TOKEN && i <= close && part < 3; i++) {
    if (i < close && bracket_step(file, i) > 0) i = closing_bracket(file, i);
    if (i != close && !token_is(file, i, ";")) continue;
    is_missing[part++] = i == start;
    start = i + 1;
  }
  const Node* child = node->first;
  for (part = 0; part < 3 && child != node->last; part++) {
    if (is_missing[part]) continue;
    parts[part] = child;
    if (part == 1 && child->kind == CXCursor_VarDecl) child = child->next;
    if (child != node->last) child = child->next;
  }
}

static void lower_for(Lowering* lowering, const Node* node) {
  const Node* parts[3] = {NULL};
  find_for_parts(lowering, node, parts);
  if (parts[0]) lower_statement(lowering, parts[0]);
  OpenLoop loop = open_loop(lowering, node);
  if (parts[1] && parts[1]->kind == CXCursor_VarDecl) {
    lower_declaration(lowering, parts[1]);
    parts[1] = parts[1]->next;
  }
  if (parts[1]) leave_unless(lowering, lower_value(lowering, parts[1]), node);
  lower_body(lowering, node->last);
  if (parts[2]) lower_statement(lowering, parts[2]);
  close_loop(lowering, loop);
}

static void lower_range_for(Lowering* lowering, const Node* node) {
  const Node* range = expression_child(node);
  ValueId first = lower_value(lowering, range == node->last ? NULL : range);
  ValueId counter = emit_temporary(lowering, emit_constant(lowering, 0));
  OpenLoop loop = open_loop(lowering, node);
  ValueId index = emit_load(lowering, counter);
  leave_unless(
      lowering,
      emit_arithmetic(lowering, A_LESS, index, emit_arithmetic(lowering, A_OTHER, first, 0)), node);
  if (node->first->kind == CXCursor_VarDecl) {
    ValueId element = emit_arithmetic(lowering, A_INDEX, first, index);
    bool refers = is_reference(clang_getCursorType(node->first->cursor));
    ValueId given = refers ? element : emit_load(lowering, element);
    emit_store(lowering, declare_local(lowering, node->first->cursor).address, given);
  }
  lower_body(lowering, node->last);
  emit_store(lowering, counter,
             emit_arithmetic(lowering, A_ADD, index, emit_constant(lowering, 1)));
  close_loop(lowering, loop);
}

static int64_t label_for(Lowering* lowering, Slice key) {
  int64_t* label = map_get_or_new(&lowering->labels, key, sizeof(int64_t));
  if (!*label) *label = new_labels(lowering, 1) + 1;
  return *label - 1;
}

static int64_t label_of_case(Lowering* lowering, const Node* node) {
  uintptr_t key = (uintptr_t)node;
  return label_for(lowering, KEY_OF(key));
}

static void test_cases(Lowering* lowering, const Node* choice, const Node* node, ValueId value,
                       int64_t* otherwise) {
  if (node->kind == CXCursor_DefaultStmt) *otherwise = label_of_case(lowering, node);
  if (node->kind == CXCursor_CaseStmt && node->first) {
    int64_t next = emit_if(
        lowering, emit_arithmetic(lowering, A_EQUAL, value, lower_value(lowering, node->first)),
        choice);
    emit_jump(lowering, label_of_case(lowering, node));
    emit_label(lowering, next, NULL);
  }
  if (node->kind == CXCursor_SwitchStmt || clang_isExpression(node->kind)) return;
  EACH_CHILD(child, node) test_cases(lowering, choice, child, value, otherwise);
}

static void lower_switch(Lowering* lowering, const Node* node) {
  ValueId value = lower_value(lowering, lower_head(lowering, node));
  JumpTarget outer = lowering->on_break;
  lowering->on_break = new_target(lowering);
  int64_t otherwise = lowering->on_break.label;
  test_cases(lowering, node, node->last, value, &otherwise);
  emit_jump(lowering, otherwise);
  lower_scoped(lowering, node->last);
  emit_label(lowering, lowering->on_break.label, NULL);
  lowering->on_break = outer;
}

static void lower_return(Lowering* lowering, const Node* node) {
  ValueId address = lowering->result;
  if (node->first && address) {
    initialise(lowering, address, (CXType){CXType_Invalid}, node->first);
  } else if (node->first) {
    address = operand_address(lowering, lower_expression(lowering, node->first));
  }
  run_destructors(lowering, 0);
  emit(lowering, (Instruction){.opcode = I_RETURN, .operands = {address}});
}

static void lower_compound(Lowering* lowering, const Node* node) {
  size_t kept = lowering->destructors.count;
  switch (node->kind) {
    case CXCursor_IfStmt: lower_if(lowering, node); break;
    case CXCursor_WhileStmt:
    case CXCursor_DoStmt: lower_while(lowering, node); break;
    case CXCursor_ForStmt: lower_for(lowering, node); break;
    case CXCursor_CXXForRangeStmt: lower_range_for(lowering, node); break;
    case CXCursor_SwitchStmt: lower_switch(lowering, node); break;
    default: EACH_CHILD(child, node) lower_statement(lowering, child);
  }
  end_scope(lowering, kept);
}

void lower_statement(Lowering* lowering, const Node* node) {
  if (clang_isExpression(node->kind)) {
    lower_expression(lowering, node);
    return;
  }
  switch (node->kind) {
    case CXCursor_DeclStmt:
      EACH_CHILD(child, node) lower_declaration(lowering, child);
      break;
    case CXCursor_VarDecl: lower_declaration(lowering, node); break;
    case CXCursor_BreakStmt: leave_to(lowering, lowering->on_break); break;
    case CXCursor_ContinueStmt: leave_to(lowering, lowering->on_continue); break;
    case CXCursor_ReturnStmt: lower_return(lowering, node); break;
    case CXCursor_AsmStmt: lower_assembly(lowering, node); break;
    case CXCursor_GotoStmt:
      emit_jump(lowering,
                label_for(lowering, slice_of(name_of(clang_getCursorReferenced(node->cursor)))));
      break;
    case CXCursor_LabelStmt:
    case CXCursor_CaseStmt:
    case CXCursor_DefaultStmt: {
      bool is_named = node->kind == CXCursor_LabelStmt;
      emit_label(lowering,
                 is_named ? label_for(lowering, slice_of(name_of(node->cursor)))
                          : label_of_case(lowering, node),
                 node);
      if (node->last) lower_statement(lowering, node->last);
      break;
    }
    default:
      if (clang_isStatement(node->kind) && node->first) lower_compound(lowering, node);
  }
}
