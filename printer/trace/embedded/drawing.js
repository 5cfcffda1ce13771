// Shows a graph as boxes over SVG edges, and zooms and scrolls it. Only the boxes in view have text.

const NODE_LINES = 9;
const NODE_COLUMNS = 52;
const PADDING = 8;
const [LEAST_ZOOM, READABLE_ZOOM, MOST_ZOOM] = [0.1, 0.3, 3];
const viewport = byId("viewport");

const drawing = { key: "", nodes: [], edges: [], selection: NONE, reach: 0, height: 0, zoom: 1 };

const holds = (node, line) => node.line <= line && line < node.end;
const isNew = (line) => state.step > 0 && added[line] === state.step && !hasOnlyMoved(line);

// A long block shows its start, its end and the selection. NONE stands for what is between.
function linesToShow({ lines: all }) {
  if (all.length <= NODE_LINES) return all;
  const isHidden = all.slice(5, -3).includes(drawing.selection);
  return [...(isHidden ? [...all.slice(0, 3), NONE, drawing.selection] : all.slice(0, 5)), NONE, ...all.slice(-3)];
}

const indentOf = (line) => Math.min(16, lines.indentation[line] - lines.indentation[drawing.opening]);

function measure(node) {
  const columnsOf = (line) => (line === NONE ? 0 : indentOf(line) + Math.min(NODE_COLUMNS, texts[line].length));
  const columns = node.summary?.map((text) => Math.min(NODE_COLUMNS, text.length)) ?? linesToShow(node).map(columnsOf);
  node.width = Math.ceil(Math.max(...columns) * GLYPH_WIDTH) + 2 * PADDING + 2;
  node.height = columns.length * ROW_HEIGHT + PADDING;
}

function lineElement(line) {
  if (line === NONE) return element("div", "faint", "  ⋮");
  const mark = line === drawing.selection ? "selected" : isNew(line) ? "added" : "";
  const made = element("div", mark, " ".repeat(indentOf(line)), codeOf(line, { longest: NODE_COLUMNS }));
  made.dataset.line = line;
  return made;
}

function contentOf(node) {
  const options = (index) => ({ sought: soughtIn("text"), startsOp: !index && !node.name, longest: NODE_COLUMNS });
  const summary = node.summary?.map((text, index) => element("div", "", codeOfText(text, options(index))));
  return summary ?? linesToShow(node).map(lineElement);
}

function nodeElement(node) {
  const made = element("div", node.name ? "node input" : node.summary && isNew(node.line) ? "node added" : "node");
  Object.assign(made.dataset, { line: node.line }, node.name && { name: node.name });
  const box = { left: drawing.reach + node.left, top: node.top, width: node.width, height: node.height };
  for (const [side, pixels] of Object.entries(box)) made.style[side] = `${pixels}px`;
  return made;
}

function edgeElement({ path, isBack }) {
  const made = document.createElementNS(byId("edges").namespaceURI, "path");
  made.setAttribute("class", isBack ? "edge back" : "edge");
  made.setAttribute("d", path);
  return made;
}

function buildDrawing(graph) {
  Object.assign(drawing, graph);
  drawing.nodes.forEach(measure);
  Object.assign(drawing, layOutGraph(drawing.nodes));
  byId("nodes").replaceChildren(...drawing.nodes.map((node) => (node.element = nodeElement(node))));
  byId("edges").replaceChildren(...drawing.edges.map((edge) => (edge.element = edgeElement(edge))));
  byId("edges").setAttribute("transform", `translate(${drawing.reach})`);
  applyZoom();
}

function fillNodes() {
  const view = viewport.getBoundingClientRect();
  const isInView = (box) =>
    box.bottom > view.top && box.top < view.bottom && box.right > view.left && box.left < view.right;
  const empty = drawing.nodes.filter(({ element: box }) => !box.firstChild && drawing.zoom >= READABLE_ZOOM);
  for (const node of empty.filter(({ element: box }) => isInView(box.getBoundingClientRect()))) {
    node.element.append(...contentOf(node));
  }
}

function captionOf({ kind, opening, from, total }) {
  const last = Math.min(total, from + MOST_NODES);
  const part = `${kind === "data" ? "ops" : "blocks"} ${from + 1} to ${last} of ${total.toLocaleString("en")}`;
  const title = `${kind === "data" ? "Data" : "Control"} flow${total > MOST_NODES ? `, ${part},` : ""} in `;
  return [element("span", "faint", title), codeOf(opening, { longest: QUOTED_COLUMNS })];
}

// Scrolls to the selection's node. With no selection, only a new drawing scrolls.
function drawGraph() {
  const graph = graphAt(state.step, state.view === "flow");
  const key = graph ? [state.step, graph.kind, graph.opening, graph.from].join() : "none";
  const isOther = key !== drawing.key;
  drawing.selection = graph?.selection;
  if (isOther) buildDrawing({ ...(graph ?? { nodes: [] }), key });
  byId("caption").replaceChildren(...(graph ? captionOf(graph) : ["There is nothing here to draw."]));
  byId("show-flow").ariaPressed = graph?.kind === "data";
  byId("show-flow").ariaDisabled = !graph?.hasBranches;
  const target = drawing.nodes.find((node) => holds(node, graph.anchor));
  const selected = target && holds(target, graph.selection) ? target : null;
  for (const node of drawing.nodes) {
    node.element.classList.toggle("current", node === selected);
    node.element.replaceChildren();
  }
  for (const edge of drawing.edges) edge.element.classList.toggle("current", [edge.from, edge.to].includes(selected));
  const where = isOther ? "center" : "nearest";
  if (selected || isOther) target?.element.scrollIntoView({ block: where, inline: where });
  fillNodes();
}

function applyZoom() {
  const { reach, height, zoom } = drawing;
  Object.assign(byId("paper").style, { width: `${2 * reach * zoom}px`, height: `${height * zoom}px` });
  byId("sheet").style.transform = `scale(${zoom})`;
  byId("sheet").classList.toggle("distant", zoom < READABLE_ZOOM);
  byId("zoom").textContent = `${Math.round(100 * zoom)}%`;
}

// The point at `x` and `y` in the window stays where it is. By default that is the selection, or the middle.
function zoomBy(factor, { x, y } = centreOf(viewport.querySelector(".node.current") ?? viewport)) {
  const [before, old] = [byId("paper").getBoundingClientRect(), drawing.zoom];
  drawing.zoom = Math.min(MOST_ZOOM, Math.max(LEAST_ZOOM, old * factor));
  applyZoom();
  const [after, scale] = [byId("paper").getBoundingClientRect(), drawing.zoom / old];
  viewport.scrollBy(after.left + (x - before.left) * scale - x, after.top + (y - before.top) * scale - y);
  fillNodes();
}

function centreOf(shown) {
  const { left, top, width, height } = shown.getBoundingClientRect();
  return { x: left + width / 2, y: top + height / 2 };
}

// Fits the whole drawing into view, or goes back to its natural size.
function toggleFit() {
  const fit = Math.min(1, viewport.clientWidth / (2 * drawing.reach), viewport.clientHeight / drawing.height);
  zoomBy((Math.abs(drawing.zoom - Math.max(fit, LEAST_ZOOM)) < 0.01 ? 1 : fit) / drawing.zoom);
}

function onWheel(event) {
  if (!event.ctrlKey && !event.metaKey) return;
  event.preventDefault();
  zoomBy(Math.exp(-Math.max(-30, Math.min(30, event.deltaY)) / 150), event);
}

viewport.addEventListener("scroll", fillNodes);
viewport.addEventListener("wheel", onWheel, { passive: false });
