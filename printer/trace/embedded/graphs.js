// The graph around the selection: the blocks of a region that has branches, or else the flow of values among the ops of
// one block. Of a large one it takes the nodes that are nearest in the text.
//
// A node stands for the lines from `line` up to `end`, and `next` has the nodes that its edges lead to.

const MOST_NODES = 300;

let outline = { step: NONE };

// For each line after a step, `parent` is the line that opens its region, and `block` its label or else that same line.
// `hasBranches` flags the lines that open several blocks.
function outlineAt(step) {
  if (outline.step === step) return outline;
  const [parent, block] = [new Int32Array(texts.length), new Int32Array(texts.length)];
  const hasBranches = new Uint8Array(texts.length);
  const open = [];
  for (let line = 0, previous = NONE; line < texts.length; line++) {
    if (!isAlive(line, step)) continue;
    const depth = lines.indentation[line] + (isLabel(line) ? 1 : 0);
    let sibling = NONE;
    while (open.length && (isLabel(open.at(-1)) || lines.indentation[open.at(-1)] >= depth)) sibling = open.pop();
    parent[line] = open.at(-1) ?? NONE;
    block[line] = isLabel(line) ? line : sibling === NONE ? parent[line] : block[sibling];
    if (isLabel(line) && previous !== parent[line]) hasBranches[parent[line]] = 1;
    open.push((previous = line));
  }
  return (outline = { step, parent, block, hasBranches });
}

// A drawing is of the text after a step. This is the selection's line there, or that of its heir, or NONE.
function survivorAt(step) {
  if (state.line === NONE || isAlive(state.line, step)) return state.line;
  const line = listedLineOf(lines.owner[state.line], step);
  return isAlive(line, step) ? line : heirOf(lines.owner[state.line]);
}

// The line to draw the surroundings of: the selection or else the first change. A module or function stands for its
// first op.
function anchorAt(step) {
  const { parent } = outlineAt(step);
  const isModule = (line) => line === NONE || /^"?[\w.]*module\b/.test(texts[line]);
  const isInBody = (line) => !isModule(parent[line]) || resultsIn(texts[line]);
  const chosen = [survivorAt(step), state.line].find((line) => line !== NONE) ?? lineOfRow(firstChangedRow());
  let start = listedLineOf(lines.owner[chosen], step);
  while (start > 0 && !isAlive(start, step)) start--;
  for (const from of [start, 0]) {
    for (let line = from; line < texts.length; line++) if (isAlive(line, step) && isInBody(line)) return line;
  }
  return NONE;
}

function aliveLines(start, end, step) {
  const found = [];
  for (let line = start; line < end; line++) if (isAlive(line, step)) found.push(line);
  return found;
}

// Cuts the lines of a region into nodes, each from a line that passes `isStart` to the next, until one passes `isEnd`.
function cutNodes(first, step, anchor, isStart, isEnd) {
  const starts = [];
  let end = first;
  for (; end < texts.length && !(isAlive(end, step) && isEnd(end)); end++) {
    if (isAlive(end, step) && (isStart(end) || !starts.length)) starts.push(end);
  }
  // The window moves by thirds, so that most moves of the selection leave the drawing as it is.
  const third = MOST_NODES / 3;
  const middle = Math.floor(firstWhere(starts.length, (index) => starts[index] >= anchor) / third) * third;
  const from = Math.max(0, Math.min(middle - third, starts.length - MOST_NODES));
  const nodes = starts.slice(from, from + MOST_NODES).map((line, i) => ({ line, end: starts[from + i + 1] ?? end }));
  for (const node of nodes) Object.assign(node, { next: [], lines: aliveLines(node.line, node.end, step) });
  return { nodes, from, total: starts.length };
}

const leavesRegion = (opening, line) => lines.indentation[line] + isLabel(line) <= lines.indentation[opening];

function controlFlow(opening, step, anchor) {
  const { parent } = outlineAt(step);
  const startsBlock = (line) => isLabel(line) && parent[line] === opening;
  const graph = cutNodes(opening + 1, step, anchor, startsBlock, (line) => leavesRegion(opening, line));
  const byName = new Map(graph.nodes.map((node) => [opNameIn(texts[node.line]), node]));
  for (const node of graph.nodes) {
    const terminator = lines.owner[node.lines.at(-1)];
    const branching = node.lines.filter((line) => lines.owner[line] === terminator && !isLabel(line));
    node.next = [...new Set(branching.flatMap((line) => namesIn(texts[line])))].flatMap((to) => byName.get(to) ?? []);
  }
  return { ...graph, kind: "control", opening };
}

// An op in brief: its results and name, and the type that its text ends with.
function summaryOf({ line, lines: own }) {
  const [results, name] = [resultsIn(texts[line]), opNameIn(texts[line])];
  const symbol = /^ @[\w$.-]+/.exec(texts[line].slice(results.length + name.length)) ?? "";
  const last = texts[own.at(-1)].slice(-QUOTED_COLUMNS).replace(/ loc\(.*/, "");
  const type = results && /.* (?:->|:|to|into) ([^{}]+)$/.exec(last)?.[1];
  return [results + name + symbol, ...(type ? [type] : [])];
}

// A node for a value from outside, which leads to the line of its block if that defines it and else to its first user.
function inputNode(name, header, user) {
  const type = new RegExp(`${escapeExpression(name)}: (.*?)(?:, %| [{]| loc[(]|[)](?::| |$))`).exec(texts[header])?.[1];
  return { name, line: type ? header : user.line, end: NONE, next: [], summary: [name, ...(type ? [type] : [])] };
}

function dataFlow(header, step, anchor) {
  const { parent, block } = outlineAt(step);
  const opening = isLabel(header) ? parent[header] : header;
  const isEnd = (line) => leavesRegion(opening, line) || (isLabel(line) && parent[line] === opening);
  const graph = cutNodes(header + 1, step, anchor, (line) => block[line] === header && !lines.ordinal[line], isEnd);
  const definers = new Map(graph.nodes.flatMap((node) => namesIn(resultsIn(texts[node.line])).map((n) => [n, node])));
  const inputs = [];
  for (const node of graph.nodes) {
    node.summary = summaryOf(node);
    for (const name of operandsOf(node)) {
      if (!definers.has(name) && inputs.length < MOST_NODES) inputs.push(inputNode(name, header, node));
      if (inputs.at(-1)?.name === name) definers.set(name, inputs.at(-1));
      const users = definers.get(name)?.next;
      if (users && users.at(-1) !== node) users.push(node);
    }
  }
  return { ...graph, nodes: [...inputs, ...graph.nodes], kind: "data", opening: header };
}

// The values that an op and those inside it use, but for those that it defines itself.
function operandsOf(node) {
  const used = new Set();
  const defined = new Set();
  for (const line of node.lines) {
    const text = texts[line];
    const inductions = /^\S*(?:forall|parallel) \([^)]*\)/.exec(text.slice(resultsIn(text).length))?.[0] ?? "";
    const bindings = text.endsWith("{") ? (text.match(/%[\w$.-]+(?=: | = )/g) ?? []) : [];
    for (const name of [...namesIn(isLabel(line) ? text : resultsIn(text) + inductions), ...bindings])
      defined.add(name);
    for (const name of namesIn(text)) if (name[0] === "%") used.add(name);
  }
  return [...used].filter((name) => !defined.has(name));
}

// Null if there is nothing to draw.
function graphAt(step, wantsDataFlow) {
  const { parent, block, hasBranches } = outlineAt(step);
  const anchor = anchorAt(step);
  if (anchor === NONE || block[anchor] === NONE) return null;
  let opening = parent[anchor];
  while (opening !== NONE && !hasBranches[opening]) opening = parent[opening];
  const isControl = opening !== NONE && !wantsDataFlow;
  const graph = isControl ? controlFlow(opening, step, anchor) : dataFlow(block[anchor], step, anchor);
  return { ...graph, anchor, selection: survivorAt(step), hasBranches: opening !== NONE };
}
