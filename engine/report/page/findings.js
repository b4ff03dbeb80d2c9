const getElement = (id) => document.getElementById(id);
const report = JSON.parse(getElement("data").textContent);

// Matching findings are rendered in batches, as the user scrolls.
const batchSize = 100;
const selection = { gate: "", level: "" };
let matching = [];
let renderedCount = 0;

function renderSourceLine({ line, before = "", after = "" }) {
  return (before || after) && createElement("pre", "source",
    createElement("span", "", String(line)),
    createElement("code", "", before, createElement("mark", "", after)));
}

function renderFinding(finding) {
  const title = report.titles[finding.rule];
  return createElement("article", `finding ${finding.level}`,
    createElement("span", "level", finding.level),
    createElement("p", "message", finding.message),
    renderSourceLine(finding),
    finding.fix && createElement("p", "fix", createElement("b", "", "Fix"), finding.fix),
    createElement("p", "about", `Line ${finding.line}, column ${finding.column} · `,
      createElement("code", "", finding.rule), title && ` · ${title}`));
}

function showMore() {
  const list = getElement("findings");
  for (const end = Math.min(renderedCount + batchSize, matching.length); renderedCount < end; renderedCount++) {
    const finding = matching[renderedCount];
    if (finding.path !== matching[renderedCount - 1]?.path) {
      list.append(createElement("div", "file", createElement("h3", "", finding.path)));
    }
    list.lastChild.append(renderFinding(finding));
  }
  getElement("more").hidden = renderedCount === matching.length;
}

function applyFilters() {
  const words = getElement("search").value.toLowerCase().split(/\s+/).filter(Boolean);
  const rule = getElement("rule").value;
  const getSearchText = (finding) =>
    (finding.text ??= `${finding.path}:${finding.line} ${finding.message} ${finding.rule}`.toLowerCase());
  matching = report.findings.filter((finding) =>
    (!selection.level || finding.level === selection.level) && (!selection.gate || finding.gates.includes(selection.gate)) &&
    (!rule || finding.rule === rule) && words.every((word) => getSearchText(finding).includes(word)));
  const isFiltered = Boolean(words.length || rule || selection.gate || selection.level);
  const total = formatNumber(report.findings.length);
  for (const key of Object.keys(selection)) {
    for (const button of document.querySelectorAll(`[data-${key}]`)) {
      button.setAttribute("aria-pressed", button.dataset[key] === selection[key]);
    }
  }
  const scope = selection.gate && ` in ${selection.gate}`;
  getElement("count").textContent = isFiltered ? `${formatNumber(matching.length)} of ${total}${scope}` : total;
  getElement("clear").hidden = !isFiltered;
  getElement("empty").hidden = matching.length > 0;
  getElement("empty").textContent = report.findings.length ? "No finding matches." : "Nothing to fix.";
  getElement("findings").replaceChildren();
  renderedCount = 0;
  showMore();
}

function toggleFilter(key, value) {
  selection[key] = selection[key] === value ? "" : value;
  applyFilters();
}

function addFilters() {
  for (const level of ["error", "warning", "note"]) {
    const count = report.summary[level + "s"];
    if (!count) continue;
    const button = createElement("button", level,
      createElement("b", "", formatNumber(count)), ` ${level}${count === 1 ? "" : "s"}`);
    button.dataset.level = level;
    button.onclick = () => toggleFilter("level", level);
    getElement("levels").append(button);
  }
  const counts = new Map();
  for (const { rule } of report.findings) counts.set(rule, (counts.get(rule) ?? 0) + 1);
  for (const rule of [...counts.keys()].sort()) {
    getElement("rule").append(new Option(`${rule} (${formatNumber(counts.get(rule))})`, rule));
  }
  getElement("search").oninput = getElement("rule").onchange = applyFilters;
  getElement("clear").onclick = () => {
    selection.gate = selection.level = getElement("search").value = getElement("rule").value = "";
    applyFilters();
  };
  getElement("filters").hidden = report.findings.length === 0;
}

getElement("no-script").remove();
drawPipelines(report, (gate) => toggleFilter("gate", gate));
report.diagrams.forEach(drawDiagram);
addFilters();
applyFilters();
getElement("more").onclick = showMore;
new IntersectionObserver(([more]) => more.isIntersecting && showMore(), { rootMargin: "600px" })
  .observe(getElement("more"));
