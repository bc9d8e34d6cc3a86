// SARIF 2.1.0, for code scanning.
#include "base/escape.h"
#include "base/json.h"
#include "base/version.h"
#include "report/report.h"

static const char* uri_of(const char* path) {
  Buffer uri = {0};
  for (const char* at = path; *at; at++) {
    append_format(&uri, is_word_character(*at) || strchr("/.-~", *at) ? "%c" : "%%%02X",
                  (unsigned char)*at);
  }
  return buffer_text(&uri);
}

// In SARIF's plain text, brackets make a link and braces a placeholder. Viewers show a backslash
// outside a link as it is, so brackets are escaped only where they could make one.
static json_t* message_of(const char* text) {
  bool looks_linked = strstr(text, "](") != NULL;
  Buffer result = {0};
  for (const char* at = text; *at; at++) {
    if (looks_linked && strchr("[]\\", *at)) append_char(&result, '\\');
    if (*at == '{' || *at == '}') append_char(&result, *at);
    append_char(&result, *at);
  }
  return json_pack("{s:o}", "text", json_text(buffer_text(&result)));
}

static json_t* rule_json(const Rule* rule) {
  return json_pack("{s:s, s:o, s:o, s:o, s:{s:s}}", "id", rule->id, "shortDescription",
                   message_of(rule->summary), "fullDescription", message_of(rule->problem), "help",
                   message_of(rule->mend), "defaultConfiguration", "level",
                   severity_name(rule->severity));
}

static json_t* result_json(const Report* report, const Finding* finding) {
  json_t* location = json_pack(
      "{s:{s:{s:s}, s:{s:o, s:o}}}", "physicalLocation", "artifactLocation", "uri",
      uri_of(checkout_path(report, finding->path)), "region", "startLine",
      json_count(finding->position.line), "startColumn", json_count(character_column(finding)));
  json_t* result =
      json_pack("{s:s, s:i, s:s, s:o, s:[o], s:{s:s}}", "ruleId", rules[finding->rule].id,
                "ruleIndex", (int)finding->rule, "level", severity_name(finding->severity),
                "message", message_of(finding->message), "locations", location,
                "partialFingerprints", "cu2hip/v1", finding->fingerprint);
  if (report->options->baseline)
    json_object_set_new(result, "baselineState",
                        json_string(finding->baselined ? "unchanged" : "new"));
  return result;
}

Slice sarif_report(const Report* report) {
  json_t* descriptions = json_array();
  json_t* results = json_array();
  for (size_t i = 0; i < RULE_COUNT; i++) json_array_append_new(descriptions, rule_json(&rules[i]));
  EACH(finding, report->triage->findings)
    json_array_append_new(results, result_json(report, finding));
  json_t* log = json_pack(
      "{s:s, s:s, s:[{s:{s:{s:s, s:s, s:o}}, s:s, s:o}]}", "$schema",
      "https://docs.oasis-open.org/sarif/sarif/v2.1.0/errata01/os/schemas/sarif-schema-2.1.0.json",
      "version", "2.1.0", "runs", "tool", "driver", "name", TOOL_NAME, "version", TOOL_VERSION,
      "rules", descriptions, "columnKind", "unicodeCodePoints", "results", results);
  return json_finish(log, JSON_INDENT(1));
}
