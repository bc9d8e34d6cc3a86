#include "model/catalog.h"

const Rule rules[RULE_COUNT] = {
#define RULE(constant, ...) [constant] = {__VA_ARGS__},
#define CHECK(function)
#include "model/catalog.def"
#undef RULE
#undef CHECK
};

const char* severity_name(Severity severity) {
  static const char* const names[] = {"note", "warning", "error"};
  return names[severity];
}

bool parse_severity(const char* name, Severity* severity) {
  for (Severity level = SEVERITY_NOTE; level <= SEVERITY_ERROR; level++) {
    if (!equal(name, severity_name(level))) continue;
    *severity = level;
    return true;
  }
  return false;
}

RuleId find_rule(const char* id) {
  RuleId rule = RULE_UNTRANSLATED;
  while (rule < RULE_COUNT && !equal(rules[rule].id, id)) rule++;
  return rule;
}
