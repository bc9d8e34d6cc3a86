// The views of a finished run, one file of this folder for each format.
#pragma once
#include "base/json.h"
#include "cli/run.h"

Slice text_report(const Run* run, bool colour);
Slice json_report(const Run* run);
Slice sarif_report(const Run* run);
Slice markdown_report(const Run* run);
Slice github_report(const Run* run);
Slice html_report(const Run* run);

// What json_report writes. The caller releases it.
json_t* report_document(const Run* run);
// One line of counts.
const char* totals_text(const Run* run);
// The few lines for standard error, which end with the command that builds the result.
const char* summary_text(const Run* run);
// Describes a rule or a CUDA name.
bool explain(const Mappings* mappings, const char* name, Slice* explanation, Error* error);

// The path by which a file of the tree opens from where the user stands.
const char* user_path(const Run* run, const char* path);
// The same for CI services, which want it relative to the checkout that the tool runs in.
const char* checkout_path(const Run* run, const char* path);
// The finding's column in characters, where its position counts bytes.
size_t character_column(const Finding* finding);
