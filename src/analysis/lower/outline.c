// Writes down where a function's statements are, and what ties each to others.
#include "analysis/lower/lower.h"
#include "tree/tokens.h"

#define NUMBER_WORDS                                                                     \
  "bool char short int long signed unsigned float double size_t int8_t int16_t int32_t " \
  "int64_t uint8_t uint16_t uint32_t uint64_t"

typedef struct {
  Unit* unit;
  const File* file;
  const Node* body;
  Outline* outline;
  Span last_statement;
  bool is_lost;  // some statement is in another file
} Outliner;

static size_t expansion_offset(Outliner* outliner, CXSourceLocation location) {
  CXFile file = NULL;
  unsigned offset = 0;
  clang_getExpansionLocation(location, &file, NULL, NULL, &offset);
  outliner->is_lost |= tree_file(outliner->unit, file) != outliner->file;
  return offset;
}

// With the whole use of any macro that it starts or ends in, and with its semicolon.
static Span span_of(Outliner* outliner, const Node* node) {
  const File* file = outliner->file;
  CXSourceRange extent = clang_getCursorExtent(node->cursor);
  size_t start = expansion_offset(outliner, clang_getRangeStart(extent));
  size_t end = expansion_offset(outliner, clang_getRangeEnd(extent));
  size_t next = token_from(file, end);
  if (end != place_of(outliner->unit, clang_getRangeEnd(extent)).offset || end <= start)
    next = (token_is(file, next + 1, "(") ? closing_bracket(file, next + 1) : next) + 1;
  bool is_closed =
      token_is(file, next - 1, ";") ||
      (token_is(file, next - 1, "}") && !clang_isExpression(node->kind) &&
       node->kind != CXCursor_ReturnStmt && node->kind != CXCursor_IfStmt && !is_loop(node));
  next += !is_closed && token_is(file, next, ";");
  outliner->is_lost |= next > file->tokens.count;
  return (Span){(uint32_t)start, (uint32_t)token_end(file, next - 1)};
}

static const Node* jump_target(const Node* jump) {
  const Node* target = jump->parent;
  while (target->parent &&
         !(target->kind == CXCursor_SwitchStmt ? jump->kind != CXCursor_ContinueStmt
                                               : is_loop(target) && !jump->first))
    target = target->parent;
  return target;
}

// Widens `needs` to each use of the declaration or the label under `node`.
static void add_uses(Outliner* outliner, const Node* node, CXCursor declared, Span* needs) {
  if ((node->kind == CXCursor_DeclRefExpr || node->kind == CXCursor_LabelRef) &&
      clang_equalLocations(clang_getCursorLocation(clang_getCursorReferenced(node->cursor)),
                           clang_getCursorLocation(declared))) {
    size_t use = expansion_offset(outliner, clang_getCursorLocation(node->cursor));
    *needs = joined_spans(*needs, span_at((uint32_t)use));
    // Its address may be used after its name.
    if (node->parent->kind == CXCursor_UnaryOperator &&
        clang_getCursorUnaryOperatorKind(node->parent->cursor) == CXUnaryOperator_AddrOf)
      needs->end = UINT32_MAX;
  }
  EACH_CHILD(child, node) add_uses(outliner, child, declared, needs);
}

static bool lasts_to_end_of_scope(Outliner* outliner, const Node* declaration) {
  if (declaration->kind != CXCursor_VarDecl) return true;
  CXType type = clang_getCanonicalType(clang_getCursorType(declaration->cursor));
  if (is_indirect(type)) return false;
  if (clang_getArrayElementType(type).kind != CXType_Invalid) return true;
  CXCursor own_class = class_of(type);
  if (clang_Cursor_isNull(own_class)) return is_dependent(type);
  return cursor_place(outliner->unit, own_class).file && !clang_isPODType(type);
}

static void tie_declaration(Outliner* outliner, const Node* statement, Span* needs) {
  uint32_t scope_end = span_of(outliner, statement->parent->last).end;
  EACH_CHILD(declaration, statement) {
    if (lasts_to_end_of_scope(outliner, declaration)) needs->end = UINT32_MAX;
    for (const Node* later = statement->next; later && needs->end < scope_end; later = later->next)
      add_uses(outliner, later, declaration->cursor, needs);
  }
  if (needs->end > scope_end) needs->end = scope_end;
}

// As in `const int slot = count++;`, where the type is plain words and needs no constructor.
static bool can_hoist(Outliner* outliner, const Node* statement, Span span) {
  const File* file = outliner->file;
  const Node* variable = statement->first;
  long long constant = 0;
  if (!variable || variable->next || variable->kind != CXCursor_VarDecl || !variable->last ||
      evaluate_integer(variable->last->cursor, &constant))
    return false;
  size_t first = token_from(file, span.start);
  size_t name =
      token_from(file, expansion_offset(outliner, clang_getCursorLocation(variable->cursor)));
  bool is_pointer = token_is(file, name - 1, "*");
  for (size_t i = first + token_is(file, first, "const"); i < name; i++) {
    bool is_plain = token_in(file, i, NUMBER_WORDS) ||
                    (is_pointer && (is_word(file, i) || token_is(file, i, "*")) &&
                     !token_in(file, i, "auto static extern register constexpr") &&
                     !slice_starts_with(token_text(file, i), "cu") &&
                     !slice_starts_with(token_text(file, i), "CU") &&
                     !slice_starts_with(token_text(file, i), "__"));
    if (!is_plain) return false;
  }
  return name > first && token_is(file, name + 1, "=") && !token_is(file, name + 2, "{");
}

static void tie(Outliner* outliner, const Node* node, Statement* statement) {
  Span* needs = &statement->needs;
  switch (node->kind) {
    case CXCursor_ReturnStmt:
      statement->flags |= HAS_JUMP | HAS_RETURN;
      *needs = joined_spans(*needs, outliner->last_statement);
      break;
    case CXCursor_GotoStmt: {
      CXSourceLocation label = clang_getCursorLocation(clang_getCursorReferenced(node->cursor));
      statement->flags |= HAS_JUMP;
      *needs = joined_spans(*needs, span_at((uint32_t)expansion_offset(outliner, label)));
      break;
    }
    case CXCursor_BreakStmt:
    case CXCursor_ContinueStmt: statement->flags |= HAS_JUMP; __attribute__((fallthrough));
    case CXCursor_CaseStmt:
    case CXCursor_DefaultStmt:
      *needs = joined_spans(*needs, span_of(outliner, jump_target(node)));
      break;
    case CXCursor_DeclRefExpr: {
      // Before C++20 a lambda cannot capture a structured binding.
      CXCursor named = clang_getCursorReferenced(node->cursor);
      if (named.kind != CXCursor_UnexposedDecl) break;
      size_t declared = expansion_offset(outliner, clang_getCursorLocation(named));
      *needs = joined_spans(*needs, span_at((uint32_t)declared));
      statement->flags |= USES_BINDING;
      break;
    }
    case CXCursor_LabelStmt: add_uses(outliner, outliner->body, node->cursor, needs); break;
    case CXCursor_DeclStmt:
      if (node->parent->kind == CXCursor_CompoundStmt) {
        Span own = span_of(outliner, node);
        if (own.start == statement->span.start && can_hoist(outliner, node, own))
          statement->flags |= CAN_HOIST;
        tie_declaration(outliner, node, &own);
        *needs = joined_spans(*needs, own);
      }
      break;
    default: break;
  }
}

// STATEMENT_OTHER also if a macro wrote its first word.
static StatementKind kind_of(const File* file, const Node* node, Span span) {
  size_t first = token_starting_at(file, span.start);
  bool is_plain =
      node->first && clang_isExpression(node->first->kind) && token_is(file, first + 1, "(");
  switch (node->kind) {
    case CXCursor_CompoundStmt:
      return token_is(file, first, "{") && token_end(file, closing_bracket(file, first)) == span.end
                 ? STATEMENT_BLOCK
                 : STATEMENT_OTHER;
    case CXCursor_IfStmt:
      return is_plain && token_is(file, first, "if") ? STATEMENT_IF : STATEMENT_OTHER;
    case CXCursor_WhileStmt:
      if (is_plain && token_is(file, first, "while")) return STATEMENT_WHILE;
      break;
    default: break;
  }
  if (is_loop(node) && token_in(file, first, "for while do")) return STATEMENT_LOOP;
  bool jumps = clang_isStatement(node->kind) && token_in(file, first, "return break continue goto");
  return jumps ? STATEMENT_JUMP : STATEMENT_OTHER;
}

static bool is_substatement(const Node* node) {
  const Node* parent = node->parent;
  switch (parent->kind) {
    case CXCursor_CompoundStmt: return true;
    case CXCursor_DoStmt: return node == parent->first;
    case CXCursor_IfStmt: {
      const Node* condition = expression_child(parent);
      return condition && condition->next &&
             (node == condition->next || node == condition->next->next);
    }
    case CXCursor_SwitchStmt:
    case CXCursor_CaseStmt:
    case CXCursor_DefaultStmt:
    case CXCursor_LabelStmt: return node == parent->last;
    default: return is_loop(parent) && node == parent->last;
  }
}

static bool shows_its_parts(const File* file, const Statement* statement) {
  return statement->kind == STATEMENT_BLOCK ||
         token_in(file, token_starting_at(file, statement->span.start),
                  "if for while do switch case default");
}

static void visit(Outliner* outliner, const Node* node, uint32_t owner, bool is_statement) {
  Outline* outline = outliner->outline;
  if (node->kind == CXCursor_LambdaExpr || is_function(node->kind)) return;
  if (is_statement) {
    Span span = span_of(outliner, node);
    PUSH(outline->statements,
         (Statement){kind_of(outliner->file, node, span), 0, owner, span, span});
    owner = (uint32_t)outline->statements.count - 1;
  }
  tie(outliner, node, &outline->statements.items[owner]);
  bool is_open = is_statement && shows_its_parts(outliner->file, &outline->statements.items[owner]);
  EACH_CHILD(child, node) visit(outliner, child, owner, is_open && is_substatement(child));
}

// As the template wrote it, which serves all its instantiations.
static const char* result_spelling(CXCursor function) {
  for (CXCursor pattern = function; !clang_Cursor_isNull(pattern);
       pattern = clang_getSpecializedCursorTemplate(pattern)) {
    if (clang_equalLocations(clang_getCursorLocation(pattern), clang_getCursorLocation(function)) ||
        is_pattern(pattern))
      function = clang_Cursor_isNull(clang_getCursorDefinition(pattern))
                     ? pattern
                     : clang_getCursorDefinition(pattern);
  }
  CXType type = clang_getCursorResultType(function);
  const char* spelling = take_string(clang_getTypeSpelling(type));
  if (type.kind == CXType_Auto || equal(spelling, "auto")) return "";
  // Such a name would itself need translating, or is clang's own.
  const char* const unwritable[] = {"cuda", "atomic", "(", "-parameter-", "auto"};
  return *spelling && !mentions_any(spelling, unwritable, COUNT(unwritable)) ? spelling : NULL;
}

void outline_function(Lowering* lowering, const Node* function, bool is_lambda) {
  Unit* unit = lowering->context->unit;
  Outline* outline = &lowering->function.outline;
  Outliner outliner = {unit, unit->request->tree->files.items[lowering->function.file],
                       function->last, outline};
  if (function->last->last) outliner.last_statement = span_of(&outliner, function->last->last);
  visit(&outliner, function->last, 0, true);
  if (outliner.is_lost || outline->statements.items[0].kind != STATEMENT_BLOCK)
    outline->statements.count = 0;
  outline->result = is_lambda ? "" : result_spelling(function->cursor);
}
