// Every rule, with the text that --explain and the rule reference show.
#pragma once
#include "base/text.h"

typedef enum { SEVERITY_NOTE, SEVERITY_WARNING, SEVERITY_ERROR } Severity;

// The mend for a lock. It is valid CUDA, whichever lanes of a warp come to it.
#define VOTED_LOCK_LOOP                                                                   \
  "for (bool done = false; __any_sync(__activemask(), !done);) if (!done && try_lock()) " \
  "{ ...; unlock(); done = true; }"

typedef enum {
#define RULE(constant, ...) constant,
#define CHECK(function)
#include "model/catalog.def"
#undef RULE
#undef CHECK
  RULE_COUNT,
} RuleId;

typedef struct {
  const char* id;
  Severity severity;
  const char* summary;
  const char* problem;
  const char* mend;
} Rule;

extern const Rule rules[RULE_COUNT];

const char* severity_name(Severity severity);
bool parse_severity(const char* name, Severity* severity);
// RULE_COUNT if there is none with that ID.
RuleId find_rule(const char* id);
