// What a reader can do. Each action only changes the state; the caller then draws it.

const select = (line, name = "") => change({ line, name });
const selectRow = (row) => select(lineOfRow(row));
const togglePreference = (name) => (preferences[name] = !prefers(name));

// The selection follows its op to the other step.
function showStep(step) {
  if (steps[step]) change({ step, line: state.line === NONE ? NONE : counterpartOf(state.line, step) });
}

// The nearest other step in a direction that passes a test, going round the end if it may, or NONE.
function nextStep(direction, test, goesRound) {
  for (let count = 1; count <= steps.length; count++) {
    const step = state.step + direction * count;
    if (!steps[step] && !goesRound) return NONE;
    if (test((step + steps.length) % steps.length)) return (step + steps.length) % steps.length;
  }
  return NONE;
}

function moveInText(distance) {
  const { shown } = listing;
  const from = state.line === NONE ? topIndex() - Math.sign(distance) : shown.indexOf(rowOfLine(state.line));
  const index = Math.max(0, Math.min(shown.length - 1, from + distance));
  const row = [index, index + Math.sign(distance), index - Math.sign(distance)]
    .map((i) => shown[i])
    .find((r) => r >= 0);
  if (row !== undefined) selectRow(row);
}

// Past the last node that is drawn, the drawing moves on.
function moveInDrawing(distance) {
  const nodes = drawing.nodes.filter((node) => !node.name);
  const from = nodes.findIndex((node) => holds(node, drawing.selection));
  const node = nodes[from === NONE ? 0 : Math.max(0, Math.min(nodes.length - 1, from + distance))];
  if (node) select(node.line);
}

const moveSelection = (distance) => (state.view === "text" ? moveInText : moveInDrawing)(distance);
const rowsInView = () => Math.max(1, byId("rows").children.length >> 1);

// Goes to the start of a run of changed rows, and past the last one to the next pass that has any.
function moveToChange(direction) {
  const start = direction > 0 ? 0 : listing.count - 1;
  let row = state.line === NONE ? start : rowOfLine(state.line) + direction;
  for (; row >= 0 && row < listing.count; row += direction) if (startsChange(row)) return selectRow(row);
  const step = nextStep(direction, hasChanges, false);
  if (step === NONE) return;
  change({ step, line: NONE });
  moveToChange(direction);
}

// Of a row's two lines, it takes the one that has the hit.
function selectHit(row) {
  select(listing.marks[listing.right[row]] ? listing.right[row] : listing.left[row]);
}

function selectFirstHit() {
  if (listing.hits.length) selectHit(listing.hits[0]);
}

// Goes to the next hit, and past the last one to the next pass that has any.
function moveToHit(direction) {
  const isAhead = (row) => state.line === NONE || (row - rowOfLine(state.line)) * direction > 0;
  const next = () => (direction > 0 ? listing.hits.find(isAhead) : listing.hits.findLast(isAhead));
  const step = next() === undefined ? nextStep(direction, (index) => state.found.counts[index], true) : NONE;
  if (step !== NONE) change({ step, line: NONE });
  if (next() !== undefined) selectHit(next());
}

// Stays at this pass if the query hits there, and otherwise goes to the first where it does.
function search(query) {
  change({ query });
  const first = state.found.counts.findIndex(Boolean);
  if (first !== NONE && !listing.hits.length) change({ step: first, line: NONE });
  const row = rowOfLine(state.line);
  if (listing.hits.length) selectHit(listing.hits.find((hit) => hit >= row) ?? listing.hits[0]);
}

function moveToMessage() {
  const step = nextStep(1, (index) => steps[index].messages.length || steps[index].hasFailed, true);
  if (step !== NONE) showMessagesOf(step);
}

function showMessagesOf(step) {
  byId("report").open = true;
  change({ step, line: lineOfMessage(step), name: "" });
}

// Goes through the names of the new line, and then those that only the old one has.
function pickNextName() {
  const row = rowOfLine(state.line);
  const choices = new Map();
  for (const line of [listing.right[row], listing.left[row]]) {
    for (const name of namesIn(texts[line] ?? "")) if (!choices.has(name)) choices.set(name, line);
  }
  const names = [...choices.keys()];
  const name = names[names.indexOf(state.name) + 1];
  if (row !== NONE) select(name ? choices.get(name) : lineOfRow(row), name);
}

function goToDefinition() {
  const step = isAlive(state.line, state.step) ? state.step : state.step - 1;
  const definition = state.name ? definitionOf(state.name, step, state.line) : NONE;
  if (definition !== NONE) select(definition, state.name);
}

function unfold(index) {
  openFold(index);
  layOutRows();
}

function unfoldNearest() {
  const from = state.line === NONE ? topIndex() : listing.shown.indexOf(rowOfLine(state.line));
  for (let distance = 0; distance < listing.shown.length; distance++) {
    const index = [from + distance, from - distance].find((near) => listing.shown[near] < 0);
    if (index !== undefined) return unfold(index);
  }
}

const showView = (view) => change({ view });
const toggleFlow = () => showView(state.view === "flow" ? "drawing" : "flow");
const clearSelection = () => change(state.line === NONE ? { query: "" } : { line: NONE });
