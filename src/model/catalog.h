// Every rule, with the text that --explain and the rule reference show.
#pragma once
#include "base/text.h"

typedef enum { SEVERITY_NOTE, SEVERITY_WARNING, SEVERITY_ERROR } Severity;

// The mend for a lock. It is valid CUDA, whichever lanes of a warp come to it.
#define VOTED_LOCK_LOOP                                                                   \
  "for (bool done = false; __any_sync(__activemask(), !done);) if (!done && try_lock()) " \
  "{ ...; unlock(); done = true; }"

typedef enum {
  RULE_UNTRANSLATED,
  RULE_SKIPPED_FILE,
  RULE_MISSING_INCLUDE,
  RULE_INCOMPLETE_ANALYSIS,
  RULE_DEVICE_CODE_IN_HOST_UNIT,
  RULE_SPIN_WAIT,
  RULE_VOLATILE_SYNC,
  RULE_RELAXED_PUBLISH,
  RULE_MIXED_SCOPE,
  RULE_ATOMIC_CAST,
  RULE_SYSTEM_SCOPE_COST,
  RULE_NOT_LOCK_FREE,
  RULE_HOST_MEMORY_ATOMIC,
  RULE_ARCH_GUARD,
  RULE_CHANGED_GUARD,
  RULE_API_CAVEAT,
  RULE_NVCC_DIALECT,
  RULE_UNTRANSLATED_BUILD,
  RULE_DOES_NOT_COMPILE,
  RULE_DIVERGENT_SYNC,
  RULE_EDIT_CONFLICT,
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
