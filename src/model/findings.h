// What the tool has to tell the user, each item at a place in the input.
#pragma once
#include "model/catalog.h"
#include "model/tree.h"

typedef struct {
  RuleId rule;
  Severity severity;
  const char* path;
  const File* file;  // NULL if the path is not in the tree
  Position position;
  const char* message;
  const char* fingerprint;
  bool baselined;
} Finding;

typedef VECTOR(Finding) Findings;

// Returns the finding, valid until the next is added. It has its rule's usual severity.
Finding* add_finding(Findings* findings, RuleId rule, const File* file, size_t offset,
                     const char* message);
// Sorts by place, and drops repeats and findings in excluded files.
void settle_findings(Findings* findings);
// Those in the baseline are not counted.
size_t count_findings(const Findings* findings, Severity severity);
