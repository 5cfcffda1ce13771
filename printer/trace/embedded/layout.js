// Lays a graph out in layers: each node is below all that lead forward to it. Edges that go back, or past a layer, run
// in lanes at the sides. Nodes come with a `width` and `height`, and get a `left` and `top` around the axis x = 0.

const COLUMN_GAP = 24;
const LAYER_GAP = 40;
const LANE_GAP = 10;

const middleOf = (node) => node.left + node.width / 2;

// In this order, an edge goes back exactly if it leads to a node that is no later.
function reversePostOrder(nodes) {
  const seen = new Set();
  const finished = [];
  function visit(node) {
    if (seen.has(node)) return;
    seen.add(node);
    [...node.next].reverse().forEach(visit);
    finished.push(node);
  }
  nodes.forEach(visit);
  return finished.reverse();
}

// A node that nothing leads to sinks to just above its first successor.
function assignLayers(nodes) {
  const order = reversePostOrder(nodes);
  order.forEach((node, position) => Object.assign(node, { position, layer: 0, previous: [] }));
  for (const node of order) {
    for (const next of node.next) {
      next.previous.push(node);
      if (next.position > node.position) next.layer = Math.max(next.layer, node.layer + 1);
    }
  }
  const layers = [];
  for (const node of nodes) {
    if (!node.previous.length && node.next.length) node.layer = Math.min(...node.next.map(({ layer }) => layer)) - 1;
    (layers[node.layer] ??= []).push(node);
  }
  return layers;
}

// Orders each layer by where its nodes' edges come from, and centres it. Returns the height of them all.
function placeNodes(layers) {
  let top = LAYER_GAP / 2;
  for (const layer of layers) {
    for (const node of layer) {
      const above = node.previous.filter((from) => from.layer < node.layer);
      node.pull = above.length ? above.reduce((sum, from) => sum + middleOf(from), 0) / above.length : Infinity;
    }
    layer.sort((a, b) => a.pull - b.pull || 0);
    layer.reach = (layer.reduce((sum, node) => sum + node.width + COLUMN_GAP, 0) - COLUMN_GAP) / 2;
    let left = -layer.reach;
    for (const node of layer) {
      Object.assign(node, { left, top });
      left += node.width + COLUMN_GAP;
    }
    layer.bottom = top + Math.max(...layer.map((node) => node.height));
    top = layer.bottom + LAYER_GAP;
  }
  return top;
}

// Claims the nearest lane that is free beside some layers, on the left (-1) or the right (1), and returns its x.
function claimLane(layers, first, last, side) {
  const beside = layers.slice(first, last + 1);
  const key = side < 0 ? "leftLane" : "rightLane";
  const distance = Math.max(...beside.map((layer) => layer[key] ?? layer.reach + LANE_GAP)) + LANE_GAP;
  for (const layer of beside) layer[key] = distance;
  return side * distance;
}

// The long edges that go forward from one node share a lane. Short ones claim theirs first, so that few cross.
function assignLanes(layers, edges) {
  const spanOf = ({ from, to }) => Math.abs(from.layer - to.layer);
  for (const edge of edges.sort((a, b) => spanOf(a) - spanOf(b))) {
    const { from, to } = edge;
    edge.isBack = to.layer <= from.layer;
    if (edge.isBack) {
      edge.lane = claimLane(layers, to.layer, from.layer, -1);
    } else if (to.layer > from.layer + 1) {
      const last = Math.max(...from.next.map(({ layer }) => layer)) - 1;
      edge.lane = from.lane ??= claimLane(layers, from.layer + 1, last, middleOf(from) < 0 ? -1 : 1);
    }
  }
}

// Spreads the ends of edges along a node's side, in the order in which they come.
function assignPorts(edges, end, otherEnd) {
  const sideOf = (edge) => edge.lane ?? middleOf(edge[otherEnd]);
  const byNode = new Map(edges.map((edge) => [edge[end], []]));
  for (const edge of edges) byNode.get(edge[end]).push(edge);
  for (const [node, own] of byNode) {
    const sides = [...new Set(own.map(sideOf))].sort((a, b) => a - b);
    const xOf = (edge) => node.left + (node.width * (sides.indexOf(sideOf(edge)) + 1)) / (sides.length + 1);
    for (const edge of own) edge[`${end}X`] = xOf(edge);
  }
}

function pathOf(layers, { from, to, fromX, toX, lane, isBack }) {
  const [below, end, bend] = [layers[from.layer].bottom, to.top - 2, LAYER_GAP / 2];
  const start = `M${fromX} ${from.top + from.height}V${below}C${fromX} ${below + bend} `;
  if (lane === undefined) return `${start}${toX} ${end - bend} ${toX} ${end}`;
  const turn = isBack ? 0 : LAYER_GAP;
  const along = `${lane} ${below + bend} ${lane} ${below + turn}V${end - turn}`;
  return `${start}${along}C${lane} ${end - bend} ${toX} ${end - bend} ${toX} ${end}`;
}

// Returns the edges, each with its SVG path, the height, and how far the drawing reaches to each side.
function layOutGraph(nodes) {
  const layers = assignLayers(nodes);
  const height = placeNodes(layers);
  const edges = nodes.flatMap((from) => from.next.map((to) => ({ from, to })));
  assignLanes(layers, edges);
  assignPorts(edges, "from", "to");
  assignPorts(edges, "to", "from");
  for (const edge of edges) edge.path = pathOf(layers, edge);
  const reaches = layers.map((layer) => Math.max(layer.reach, layer.leftLane ?? 0, layer.rightLane ?? 0));
  return { edges, height, reach: Math.max(0, ...reaches) + COLUMN_GAP };
}
