// The tables of findings, sites, files and what was not analysed.
const SEVERITIES = ["error", "warning", "note"];

const placeOf = (item) => `${item.file}:${item.line}:${item.column}`;
const sourceOf = (item) => styled("code", "faint", item.source.trim());
const listCard = (columns) => (items) => styled("div", "card", table("list", columns, items));

function findingsView() {
  const items = report.findings
    .map((finding) => ({ ...finding, status: finding.baselined ? "baselined" : "open" }))
    .sort((a, b) => SEVERITIES.indexOf(a.severity) - SEVERITIES.indexOf(b.severity));
  const mend = ({ rule }) => plain("details", styled("summary", "faint", `How to mend ${rule}`),
    plain("p", prose(report.rules[rule].problem)), plain("p", prose(report.rules[rule].mend)));
  return listView({
    items,
    noun: "finding",
    filters: ["severity", "rule", "file", "status"],
    searched: (finding) => [placeOf(finding), finding.rule, finding.message, finding.source],
    draw: listCard({
      Place: placeOf,
      Severity: (finding) => [tag(finding.severity), finding.baselined && [" ", tag("baselined")]],
      Finding: (finding) => [finding.message, sourceOf(finding), mend(finding)],
    }),
  });
}

function sitesView() {
  return listView({
    items: report.sites,
    noun: "site",
    filters: ["scope", "lowering", "operation", "order", "family", "file"],
    searched: (site) => [placeOf(site), ...Object.values(site)],
    draw: listCard({
      Place: (site) => [placeOf(site), sourceOf(site)],
      Operation: (site) => site.operation,
      Type: (site) => site.type && [site.type, " ", styled("span", "faint size", `${site.size} B`)],
      Scope: (site) => site.scope,
      Order: (site) => [site.order, site.failure_order].filter(Boolean).join(" / "),
      Became: (site) => site.became,
      Lowering: (site) => tag(site.lowering),
    }),
  });
}

function notAnalysedView() {
  return listView({
    items: report.not_analysed,
    noun: "place",
    filters: ["file"],
    searched: (item) => [placeOf(item), item.name, item.cause],
    draw: listCard({
      Place: placeOf,
      Name: (item) => (item.name ? plain("code", item.name) : "the whole file"),
      Cause: (item) => item.cause,
    }),
  });
}

// The files that the tool read or has something to say about, those with the most work first.
function fileRows() {
  const lists = [errors, warnings, report.sites].map((items) => groupBy(items, (it) => it.file));
  const row = (file) => {
    const [errors, warnings, sites] = lists.map((byFile) => byFile.get(file.path)?.length ?? 0);
    return { ...file, errors, warnings, sites, parse: file.parse_error && "failed" };
  };
  return report.files.map(row)
    .filter((file) => file.status !== "copied" || file.errors + file.warnings)
    .sort((a, b) => b.errors - a.errors || b.warnings - a.warnings || b.sites - a.sites);
}

const countCell = (key, values) => (file) =>
  file[key] ? link({ ...values, file: file.path }, number(file[key])) : "0";

const FILE_COLUMNS = {
  File: (file) => file.path,
  Status: (file) => [
    [file.status, file.needs_hipcc && "needs hipcc", file.verification].filter(Boolean).join(", "),
    file.parse_error && styled("code", "faint", file.parse_error),
  ],
  Errors: countCell("errors", { view: "findings", severity: "error", status: "open" }),
  Warnings: countCell("warnings", { view: "findings", severity: "warning", status: "open" }),
  Sites: countCell("sites", { view: "sites" }),
  Edits: countCell("edits", { view: "changes" }),
};

function filesView() {
  return listView({
    items: fileRows(),
    noun: "file",
    filters: ["kind", "status", "parse"],
    searched: (file) => [file.path, file.parse_error],
    draw: listCard(FILE_COLUMNS),
  });
}
