// Workflow commands, which GitHub Actions shows as annotations.
#include "base/escape.h"
#include "report/report.h"

// The runner decodes line ends and `special` only, so other control characters are spelled out.
static const char* escaped(const char* text, const char* special) {
  Buffer result = {0};
  for (const char* at = to_utf8(slice_of(text)); *at; at++) {
    char byte[] = {*at, '\0'};
    append(&result, strchr(special, *at) ? format("%%%02X", *at) : printable(byte));
  }
  return buffer_text(&result);
}

Slice github_report(const Report* report) {
  static const char* const commands[] = {"notice", "warning", "error"};
  Buffer text = {0};
  EACH(finding, report->triage->findings) {
    if (finding->baselined) continue;
    append_format(
        &text, "::%s file=%s,line=%zu,col=%zu,title=%s::%s\n", commands[finding->severity],
        escaped(checkout_path(report, finding->path), "%\r\n:,"), finding->position.line,
        character_column(finding), rules[finding->rule].id, escaped(finding->message, "%\r\n"));
  }
  return buffer_slice(&text);
}
