"use strict";

// createElement appends strings as text nodes, so no report content is parsed as markup.
function createElement(tag, className, ...children) {
  const element = document.createElement(tag);
  element.className = className;
  element.append(...children.filter(Boolean));
  return element;
}

const formatNumber = (n) => n.toLocaleString("en");
const getStatus = (gate) => (gate.failed ? "fail" : gate.blocked ? "blocked" : "pass");

function formatCaption(gate) {
  const subjects = gate.passed + gate.failed + gate.blocked;
  const label = { fail: "failed", blocked: "blocked", pass: "passed" }[getStatus(gate)];
  if (subjects === 1) return label;
  if (gate[label] === subjects) return `${formatNumber(subjects)} ${label}`;
  return `${formatNumber(gate[label])} of ${formatNumber(subjects)} ${label}`;
}

// layOutGates puts each gate in the column after its dependencies, and drops the transitive ones.
function layOutGates(report) {
  const gates = new Map();
  for (const counts of report.gates) {
    const stage = report.stages.find((stage) => stage.id === counts.id) ?? { needs: [] };
    const needs = stage.needs.map((id) => gates.get(id)).filter(Boolean);
    const transitive = new Set(needs.flatMap((need) => [...need.ancestors]));
    gates.set(counts.id, {
      ...counts,
      description: stage.description,
      needs: needs.filter((need) => !transitive.has(need)),
      ancestors: new Set([...needs, ...transitive]),
      column: Math.max(-1, ...needs.map((need) => need.column)) + 1,
    });
  }
  return [...gates.values()];
}

function drawEdges(pipeline, svg, gates) {
  const origin = pipeline.getBoundingClientRect();
  const getCenterY = (box) => box.top + box.height / 2 - origin.top;
  svg.replaceChildren(...gates.flatMap((gate) => gate.needs.map((need) => {
    const from = need.button.getBoundingClientRect();
    const to = gate.button.getBoundingClientRect();
    const end = to.left - origin.left;
    const bend = end - parseFloat(getComputedStyle(pipeline).columnGap);
    const turn = (bend + end) / 2;
    const edge = document.createElementNS(svg.namespaceURI, "path");
    edge.setAttribute("class", getStatus(need));
    const fromY = getCenterY(from);
    const toY = getCenterY(to);
    const curve = `C${turn} ${fromY} ${turn} ${toY} ${end} ${toY}`;
    edge.setAttribute("d", `M${from.right - origin.left} ${fromY}H${bend}${curve}`);
    return edge;
  })));
}

// drawPack draws the gates with no dependencies and no dependents separately from the pipeline.
function drawPack(name, gates, onSelect) {
  const svg = document.createElementNS("http://www.w3.org/2000/svg", "svg");
  const columns = [];
  const standalone = createElement("div", "standalone");
  const needed = new Set(gates.flatMap((gate) => gate.needs));
  for (const gate of gates) {
    gate.button = createElement("button", `gate ${getStatus(gate)}`,
      createElement("span", "icon"),
      createElement("b", "", gate.id.slice(name.length + 1)),
      createElement("small", "", formatCaption(gate)));
    gate.button.title = gate.description ?? "";
    gate.button.dataset.gate = gate.id;
    gate.button.onclick = () => onSelect(gate.id);
    const isLinked = gate.needs.length > 0 || needed.has(gate);
    if (isLinked) {
      columns[gate.column] ??= createElement("div", "column");
      columns[gate.column].append(gate.button);
    } else {
      standalone.append(gate.button);
    }
  }
  const pipeline = createElement("div", columns.length > 7 ? "pipeline long" : "pipeline", svg, ...columns);
  document.getElementById("packs").append(createElement("div", "pack", createElement("h3", "", name),
    columns.length && createElement("div", "scroller", pipeline), standalone.hasChildNodes() && standalone));
  drawEdges(pipeline, svg, gates);
  new ResizeObserver(() => drawEdges(pipeline, svg, gates)).observe(pipeline);
}

function drawPipelines(report, onSelect) {
  const gates = layOutGates(report);
  const getPackName = (gate) => gate.id.split("/")[0];
  for (const name of new Set(gates.map(getPackName))) {
    drawPack(name, gates.filter((gate) => getPackName(gate) === name), onSelect);
  }
}

