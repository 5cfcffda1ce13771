// The control-flow graph of the function around the selection, in layers: each block is below all that branch forward
// to it. Edges that go back, or past a layer, run in lanes at the sides.

const NODE_LINES = 9,
  NODE_COLUMNS = 52,
  MOST_BLOCKS = 1500;
const GLYPH_WIDTH = 7.55,
  PADDING = 8,
  COLUMN_GAP = 28,
  LAYER_GAP = 48,
  LANE_GAP = 12;

function svgElement(tag, attributes, ...children) {
  const made = document.createElementNS("http://www.w3.org/2000/svg", tag);
  for (const [name, value] of Object.entries(attributes)) made.setAttribute(name, value);
  made.append(...children);
  return made;
}

// The blocks of the region that a line opens, each with all its lines.
function blocksUnder(opening, step) {
  const blocks = [],
    depth = lines.indentation[opening];
  for (let line = opening + 1; line < texts.length; line++) {
    if (!isAlive(line, step)) continue;
    const startsBlock = isLabel(line) && lines.indentation[line] === depth;
    if (!startsBlock && lines.indentation[line] <= depth) break;
    if (startsBlock || !blocks.length)
      blocks.push({ name: startsBlock ? opNameIn(texts[line]) : "", lines: [], next: [] });
    blocks.at(-1).lines.push(line);
  }
  const byName = new Map(blocks.map((block) => [block.name, block]));
  for (const block of blocks) {
    const last = lines.owner[block.lines.at(-1)];
    const names = block.lines.filter((line) => lines.owner[line] === last && !isLabel(line));
    block.next = [...new Set(names.flatMap((line) => namesIn(texts[line])))].flatMap((name) => byName.get(name) ?? []);
  }
  return blocks;
}

// The innermost region around the selection that has several blocks, or else the function. With no selection, the
// first such region in the text.
function regionToDraw(step) {
  const isFunction = (line) => / @|sym_name = /.test(texts[line]);
  let start = state.line === NONE ? NONE : firstLineAt(lines.owner[state.line], step);
  if (start === NONE && state.line !== NONE) start = enclosingLine(state.line, step);
  if (start === NONE) start = texts.findIndex((_, line) => isLabel(line) && isAlive(line, step));
  if (start === NONE) start = texts.findIndex((text, line) => line && text.endsWith("{") && isAlive(line, step));
  for (let line = start, outer; line !== NONE; line = outer) {
    const blocks = isLabel(line) ? [] : blocksUnder(line, step);
    outer = enclosingLine(line, step);
    if (blocks.length > 1 || (blocks.length && isFunction(line)) || outer === NONE) return { opening: line, blocks };
  }
  return { opening: NONE, blocks: [] };
}

// In reverse post-order, an edge goes back exactly if it leads to a block that is no later.
function assignLayers(blocks) {
  const seen = new Set(),
    order = [];
  for (const root of blocks) {
    const finished = [],
      stack = seen.has(root) ? [] : [{ block: root, left: [...root.next] }];
    for (seen.add(root); stack.length;) {
      const next = stack.at(-1).left.pop();
      if (!next) finished.push(stack.pop().block);
      else if (!seen.has(next)) stack.push({ block: next, left: [...next.next] });
      seen.add(next);
    }
    order.push(...finished.reverse());
  }
  order.forEach((block, position) => Object.assign(block, { position, layer: 0 }));
  const layers = [];
  for (const block of order) {
    (layers[block.layer] ??= []).push(block);
    for (const next of block.next)
      if (next.position > block.position) next.layer = Math.max(next.layer, block.layer + 1);
  }
  return layers;
}

// A long block shows its start and its end. NONE stands for what is between.
function measure(block) {
  const all = block.lines;
  block.shown = all.length > NODE_LINES ? [...all.slice(0, NODE_LINES - 4), NONE, ...all.slice(-3)] : all;
  block.depth = Math.min(
    ...block.shown.filter((line) => line !== NONE && !isLabel(line)).map((l) => lines.indentation[l]),
  );
  block.indentOf = (line) => Math.min(16, Math.max(0, lines.indentation[line] - block.depth));
  const columnsOf = (line) => (line === NONE ? 16 : block.indentOf(line) + Math.min(NODE_COLUMNS, texts[line].length));
  block.width = Math.max(...block.shown.map(columnsOf)) * GLYPH_WIDTH + 2 * PADDING;
  block.height = block.shown.length * ROW_HEIGHT + PADDING;
}

// Centres each layer on x = 0, and returns the height of them all.
function place(layers) {
  let top = LAYER_GAP / 2;
  for (const layer of layers) {
    layer.forEach(measure);
    layer.reach = (layer.reduce((sum, block) => sum + block.width + COLUMN_GAP, 0) - COLUMN_GAP) / 2;
    let left = -layer.reach;
    for (const block of layer) {
      Object.assign(block, { left, top });
      left += block.width + COLUMN_GAP;
    }
    layer.bottom = top + Math.max(...layer.map((block) => block.height));
    top = layer.bottom + LAYER_GAP;
  }
  return top;
}

// Claims the nearest lane that is free beside some layers, on the left (-1) or the right (1), and returns its x.
function claimLane(layers, first, last, side) {
  const beside = layers.slice(first, last + 1),
    key = side < 0 ? "leftLane" : "rightLane";
  const distance = Math.max(...beside.map((layer) => layer[key] ?? layer.reach + LANE_GAP)) + LANE_GAP;
  for (const layer of beside) layer[key] = distance;
  return side * distance;
}

function edgeElement(layers, from, to) {
  const x1 = from.left + (from.width * (from.next.indexOf(to) + 1)) / (from.next.length + 1),
    x2 = to.left + to.width / 2;
  const below = layers[from.layer].bottom,
    end = to.top - 2,
    isBack = to.layer <= from.layer,
    bend = LAYER_GAP / 2;
  let path = `M${x1} ${from.top + from.height}V${below}`;
  if (to.layer === from.layer + 1) {
    path += `C${x1} ${below + bend} ${x2} ${end - bend} ${x2} ${end}`;
  } else {
    const x = isBack ? claimLane(layers, to.layer, from.layer, -1) : claimLane(layers, from.layer + 1, to.layer - 1, 1);
    const turn = isBack ? 0 : LAYER_GAP;
    path += `C${x1} ${below + bend} ${x} ${below + bend} ${x} ${below + turn}V${end - turn}`;
    path += `C${x} ${end - bend} ${x2} ${end - bend} ${x2} ${end}`;
  }
  return svgElement("path", { class: isBack ? "edge back" : "edge", d: path });
}

function lineElements(block, line, index) {
  const x = block.left + PADDING,
    y = block.top + PADDING / 2 + index * ROW_HEIGHT;
  if (line === NONE) {
    const note = `… ${plural(block.lines.length - NODE_LINES + 1, "line")}`;
    return [svgElement("text", { x, y: y + 14 }, svgElement("tspan", { class: "comment" }, note))];
  }
  const isNew = state.step > 0 && added[line] === state.step && !hasOnlyMoved(line);
  const mark = line === state.line ? "selected" : isNew ? "added" : "";
  const tokens = tokensOf(line, NODE_COLUMNS).map((token) => svgElement("tspan", { class: token.kind }, token.text));
  const band = { class: mark, x: block.left + 1, y, width: block.width - 2, height: ROW_HEIGHT };
  return [
    ...(mark ? [svgElement("rect", band)] : []),
    svgElement("text", { x: x + block.indentOf(line) * GLYPH_WIDTH, y: y + 14, "data-line": line }, ...tokens),
  ];
}

function blockElement(block) {
  const box = svgElement("rect", { x: block.left, y: block.top, width: block.width, height: block.height, rx: 6 });
  return svgElement("g", { class: "node" }, box, ...block.shown.flatMap((line, i) => lineElements(block, line, i)));
}

function graphElement(blocks) {
  const layers = assignLayers(blocks),
    height = place(layers);
  const edges = blocks.flatMap((from) => from.next.map((to) => [from, to]));
  edges.sort((a, b) => Math.abs(a[0].layer - a[1].layer) - Math.abs(b[0].layer - b[1].layer));
  const paths = edges.map(([from, to]) => edgeElement(layers, from, to));
  const reach = Math.max(...layers.map((l) => Math.max(l.reach, l.leftLane ?? 0, l.rightLane ?? 0))) + COLUMN_GAP;
  const head = svgElement("path", { d: "M0 0L6 3L0 6z" });
  const arrow = svgElement(
    "marker",
    { id: "arrow", refX: 5, refY: 3, markerWidth: 6, markerHeight: 6, orient: "auto" },
    head,
  );
  const picture = svgElement("svg", { width: 2 * reach, height, viewBox: `${-reach} 0 ${2 * reach} ${height}` }, arrow);
  for (const part of [...paths, ...blocks.map(blockElement)]) picture.append(part);
  return picture;
}

function drawGraph() {
  const { opening, blocks } = regionToDraw(state.step),
    pane = byId("graph");
  const note = (text) => element("p", "faint", text);
  if (!blocks.length) return pane.replaceChildren(note("There are no blocks here to draw."));
  const rest = blocks.slice(MOST_BLOCKS),
    drawn = blocks.slice(0, MOST_BLOCKS),
    left = new Set(rest);
  for (const block of drawn) block.next = block.next.filter((next) => !left.has(next));
  const more = rest.length
    ? [note(`Only the first ${MOST_BLOCKS} of ${plural(blocks.length, "block")} are drawn.`)]
    : [];
  pane.replaceChildren(element("p", "", codeOf(opening, { longest: 160 })), ...more, graphElement(drawn));
  if (pane.dataset.owner !== String(lines.owner[opening])) pane.scrollTo((pane.scrollWidth - pane.clientWidth) / 2, 0);
  pane.dataset.owner = lines.owner[opening];
}
