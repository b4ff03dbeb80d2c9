const nodeHeight = 46;
const nodeGap = 44;
const loopSpacing = 20;
const diagramMargin = 4;

function createShape(tag, attributes, ...children) {
  const shape = document.createElementNS("http://www.w3.org/2000/svg", tag);
  for (const [name, value] of Object.entries(attributes)) shape.setAttribute(name, value);
  shape.append(...children);
  return shape;
}

// measureText returns the width of text in pixels.
function measureText(text, font) {
  const context = document.createElement("canvas").getContext("2d");
  context.font = `${font} system-ui, sans-serif`;
  return context.measureText(text).width;
}

// layOutNodes puts each node in the column after its predecessors, and returns the boxes by id.
function layOutNodes(diagram) {
  const boxes = new Map();
  const columns = [];
  for (const node of diagram.nodes) {
    const predecessors = diagram.edges.filter((edge) => !edge.loop && edge.to === node.id);
    const column = Math.max(-1, ...predecessors.map((edge) => boxes.get(edge.from)?.column ?? -1)) + 1;
    const box = { ...node, column };
    (columns[column] ??= []).push(box);
    boxes.set(node.id, box);
  }
  const rowCount = Math.max(...columns.map((column) => column.length));
  let x = diagramMargin;
  for (const column of columns) {
    const widths = column.flatMap((box) => [measureText(box.id, "600 14px"), measureText(box.caption, "12px")]);
    const width = Math.max(...widths) + 28;
    for (const [row, box] of column.entries()) {
      const y = diagramMargin + (row + (rowCount - column.length) / 2) * (nodeHeight + nodeGap / 2);
      Object.assign(box, { x, y, width, row });
    }
    x += width + nodeGap;
  }
  return boxes;
}

function drawNode({ id, caption, status, x, y, width }) {
  return createShape("g", { class: status },
    createShape("rect", { x, y, width, height: nodeHeight, rx: 8 }),
    createShape("text", { x: x + width / 2, y: y + 20 }, id),
    createShape("text", { class: "caption", x: x + width / 2, y: y + 36 }, caption));
}

function drawForwardEdge(from, to) {
  const [fromY, toY] = [from.y + nodeHeight / 2, to.y + nodeHeight / 2];
  const turn = to.x - nodeGap / 2;
  const curve = `C${turn} ${fromY} ${turn} ${toY} ${to.x - 6} ${toY}`;
  return createShape("g", { class: "edge" },
    createShape("path", { d: `M${from.x + from.width} ${fromY}H${to.x - nodeGap}${curve}H${to.x}` }),
    createShape("path", { class: "arrow", d: `M${to.x - 6} ${toY - 4}l6 4l-6 4` }));
}

// drawLoop draws an edge that returns below the nodes, at the height y.
function drawLoop(from, to, label, y) {
  const [fromX, toX, toY] = [from.x + from.width / 4, to.x + to.width - 10 - to.row * 10, to.y + nodeHeight];
  return createShape("g", { class: "loop" },
    createShape("path", { d: `M${fromX} ${from.y + nodeHeight}V${y}H${toX}V${toY}` }),
    createShape("path", { class: "arrow", d: `M${toX - 4} ${toY + 6}l4 -6l4 6` }),
    createShape("text", { class: "caption", x: (fromX + toX) / 2, y: y + 4 }, label));
}

function drawDiagram(diagram) {
  const boxes = layOutNodes(diagram);
  if (boxes.size === 0) return;
  const edges = diagram.edges.filter((edge) => boxes.has(edge.from) && boxes.has(edge.to));
  const getEnds = (edge) => [boxes.get(edge.from), boxes.get(edge.to)];
  const loops = edges.filter((edge) => edge.loop);
  const bottom = Math.max(...boxes.values().map((box) => box.y + nodeHeight));
  const width = Math.max(...boxes.values().map((box) => box.x + box.width)) + diagramMargin;
  const svg = createShape("svg", { width, height: bottom + (loops.length + 0.5) * loopSpacing },
    ...edges.filter((edge) => !edge.loop).map((edge) => drawForwardEdge(...getEnds(edge))),
    ...loops.map((edge, i) => drawLoop(...getEnds(edge), edge.label, bottom + (i + 1) * loopSpacing)),
    ...boxes.values().map(drawNode));
  const title = diagram.subject === "." ? diagram.title : `${diagram.subject}: ${diagram.title}`;
  document.getElementById("diagrams").append(
    createElement("section", "", createElement("h2", "", title), createElement("div", "diagram", svg)));
}

