// Draws the view that the URL's hash names.
const VIEWS = [
  { name: "", title: "Overview", draw: overview },
  { name: "findings", title: `Findings ${number(report.findings.length)}`, draw: findingsView },
  { name: "sites", title: `Sites ${number(report.sites.length)}`, draw: sitesView },
  { name: "changes", title: `Changes ${number(changes.length)}`, draw: changesView },
  { name: "files", title: "Files", draw: filesView },
  report.not_analysed.length && {
    name: "not-analysed",
    title: `Not analysed ${number(report.not_analysed.length)}`,
    draw: notAnalysedView,
  },
].filter(Boolean);
const main = document.querySelector("main");

function draw() {
  const current = VIEWS.find((view) => view.name === state().view) ?? VIEWS[0];
  document.querySelector("nav").replaceChildren(...VIEWS.map((view) => {
    const tab = link({ view: view.name }, view.title);
    if (view === current) tab.setAttribute("aria-current", "page");
    return tab;
  }));
  main.replaceChildren(...current.draw());
}

addEventListener("hashchange", () => {
  draw();
  // The link that had the focus is gone, so the keyboard carries on from the new view.
  main.focus({ preventScroll: true });
  scrollTo(0, 0);
});
main.tabIndex = -1;
document.querySelector("footer").append(`cu2hip-atomic ${report.tool_version} · ` +
  `lines are those of the input · architecture guards see ${report.cuda_arch}`);
draw();
