// A function's statements as the user wrote them, for choosing which to put in a lambda. A macro's
// use counts as one statement.
#pragma once
#include "model/remedies.h"

typedef enum {
  STATEMENT_OTHER,
  STATEMENT_BLOCK,
  STATEMENT_IF,     // with a plain condition; its children are its sides
  STATEMENT_WHILE,  // likewise; its child is its body
  STATEMENT_LOOP,
  STATEMENT_JUMP,
} StatementKind;

typedef enum {
  HAS_JUMP = 1,
  HAS_RETURN = 2,
  CAN_HOIST = 4,  // a declaration that can stand before a lambda, and be assigned within it
  USES_BINDING = 8,
} StatementFlag;

typedef struct {
  StatementKind kind;
  unsigned flags;   // of itself, and not of its children
  uint32_t parent;  // an index; the body, which is first, is its own
  Span span;
  // What a lambda that holds it must hold: a jump's target, a variable's uses, or the function's
  // end.
  Span needs;
} Statement;

typedef struct {
  VECTOR(Statement) statements;  // each before those inside it; none if a macro wrote the body
  const char* result;            // the type as written; "" if it is deduced; NULL if it has no name
  const char* tile;              // the one group that its own collectives name, or NULL
  uint32_t tile_offset;          // of that variable
} Outline;

// The innermost statement that holds the span, or NULL.
const Statement* statement_around(const Outline* outline, Span span);
// NULL past the last.
const Statement* child_statement(const Outline* outline, const Statement* parent, size_t index);
static inline const Statement* parent_statement(const Outline* outline, const Statement* child) {
  return child == outline->statements.items ? NULL : &outline->statements.items[child->parent];
}
static inline bool is_loop_statement(const Statement* statement) {
  return statement && (statement->kind == STATEMENT_WHILE || statement->kind == STATEMENT_LOOP);
}
// The flags of the statements in the span. Widens `needs` by what they need.
unsigned survey_statements(const Outline* outline, Span span, Span* needs);
// Whether its statements can be a lambda's body as they are, and return nothing.
bool stands_alone(const Outline* outline, Span span);
// The fewest whole statements that hold the span and can be a lambda's body. Empty if there are
// none.
Span lambda_around(const Outline* outline, Span span, bool hoists);
// Lists the declarations that the remedy's span must hoist. Returns false if they are too many.
bool list_hoisted(const Outline* outline, Remedy* remedy);

static inline Span joined_spans(Span left, Span right) {
  return (Span){left.start < right.start ? left.start : right.start,
                left.end > right.end ? left.end : right.end};
}
static inline Span span_at(uint32_t offset) { return (Span){offset, offset + 1}; }
