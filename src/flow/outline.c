#include "flow/outline.h"

const Statement* statement_around(const Outline* outline, Span span) {
  const Statement* found = NULL;
  EACH(statement, outline->statements) {
    if (span_holds(statement->span, span)) found = statement;
  }
  return found;
}

const Statement* child_statement(const Outline* outline, const Statement* parent, size_t index) {
  for (const Statement* next = parent + 1; next <= &LAST(outline->statements); next++) {
    if (&outline->statements.items[next->parent] == parent && !index--) return next;
  }
  return NULL;
}

static bool is_hoistable(const Statement* statement) {
  return (statement->flags & (CAN_HOIST | USES_BINDING)) == CAN_HOIST;
}

static unsigned survey(const Outline* outline, Span span, bool hoists, Span* needs) {
  unsigned flags = 0;
  EACH(statement, outline->statements) {
    if (!span_holds(span, statement->span)) continue;
    flags |= statement->flags;
    if (!hoists || !is_hoistable(statement)) *needs = joined_spans(*needs, statement->needs);
  }
  return flags;
}

unsigned survey_statements(const Outline* outline, Span span, Span* needs) {
  return survey(outline, span, false, needs);
}

bool list_hoisted(const Outline* outline, Remedy* remedy) {
  EACH(statement, outline->statements) {
    if (!span_holds(remedy->span, statement->span) || !is_hoistable(statement) ||
        span_holds(remedy->span, statement->needs))
      continue;
    if (remedy->hoisted_count == COUNT(remedy->hoisted)) return false;
    remedy->hoisted[remedy->hoisted_count++] = statement->span.start;
  }
  return true;
}

static Span whole_statements(const Outline* outline, Span span) {
  const Statement* around = statement_around(outline, span);
  if (!around) return (Span){0};
  bool is_inside = span.start > around->span.start && span.end < around->span.end;
  if (around->kind != STATEMENT_BLOCK || !is_inside)
    return parent_statement(outline, around) ? around->span : (Span){0};
  EACH(child, outline->statements) {
    if (parent_statement(outline, child) == around && child->span.start < span.end &&
        span.start < child->span.end)
      span = joined_spans(span, child->span);
  }
  return span;
}

Span lambda_around(const Outline* outline, Span span, bool hoists) {
  for (;;) {
    Span wider = whole_statements(outline, span);
    if (!wider.end) return wider;
    survey(outline, wider, hoists, &wider);
    if (span_holds(span, wider)) return wider;
    span = wider;
  }
}

bool stands_alone(const Outline* outline, Span span) {
  Span needs = span;
  unsigned flags = survey_statements(outline, span, &needs);
  return span_holds(span, needs) && !(flags & HAS_RETURN);
}
