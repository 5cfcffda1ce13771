// What the reader has chosen, and the clicks and keys that change it. Each action ends by drawing what it affects.

const state = { step: 0, line: NONE, name: "", query: "", matches: [], isFolded: false, showsGraph: false };

const hasChanges = (step) => step > 0 && steps[step].addedLines + steps[step].removedLines > 0;
const selectedRow = () => (state.line === NONE ? NONE : rowOfLine(state.line));

// Drawing

function lineCounts(step, notation = "standard") {
  const count = (className, sign, number) =>
    element("span", className, number ? ` ${sign}${number.toLocaleString("en", { notation })}` : "");
  return element("span", "", count("good", "+", step.addedLines), count("bad", "−", step.removedLines));
}

function stepElement(step, index, slowest) {
  const outcome = step.hasFailed ? element("span", "bad", " failed") : index ? lineCounts(step, "compact") : "";
  const time = element("span", "", index && !isInferred ? formatTime(step.microseconds) : ""),
    bar = element("span", "bar");
  bar.style.width = `${(100 * step.microseconds) / slowest}%`;
  const button = element(
    "button",
    index && !hasChanges(index) && !step.hasFailed ? "step idle" : "step",
    element("span", "", element("b", "", index ? stepLabel(index) : "Input")),
    element("span", "faint", element("span", "", plural(step.ops, "op"), outcome), time),
    bar,
  );
  button.title = `${step.name} on ${step.anchor}`;
  button.dataset.step = index;
  return button;
}

function drawStep() {
  const step = steps[state.step];
  [...byId("steps").children].forEach((button, index) => button.setAttribute("aria-current", index === state.step));
  byId("steps").children[state.step].scrollIntoView({ block: "nearest" });
  byId("before").hidden = !state.step;
  byId("before").textContent = `Before ${step.name}`;
  byId("after").textContent = state.step ? `After ${step.name}` : "Input";
  byId("summary").replaceChildren(
    hasChanges(state.step) ? lineCounts(step) : state.step ? "No change to the text" : "",
  );
}

function draw() {
  byId("text").hidden = state.showsGraph;
  byId("graph").hidden = !state.showsGraph;
  byId("show-text").setAttribute("aria-pressed", !state.showsGraph);
  byId("show-graph").setAttribute("aria-pressed", state.showsGraph);
  byId("fold").setAttribute("aria-pressed", state.isFolded);
  const position = state.matches.indexOf(selectedRow()) + 1,
    count = state.matches.length;
  byId("matches").textContent = !state.query ? "" : position ? `${position} of ${count}` : `${count} found`;
  if (state.showsGraph) drawGraph();
  else drawRows();
  drawInspector();
}

// Actions

function select(line, name = "") {
  Object.assign(state, { line, name });
  if (selectedRow() === NONE) state.line = NONE;
  else if (!state.showsGraph) revealRow(selectedRow());
  draw();
}

// A changed row is also found by the patterns behind it.
function findMatches() {
  const words = new RegExp(state.query.replace(/\W/g, "\\$&"), "i");
  const named = touchedByPattern(state.step).filter(({ pattern }) => words.test(pattern));
  const isInChange = (row) =>
    (listing.left[row] !== NONE && words.test(texts[listing.left[row]])) ||
    named.some(({ owners }) => owners.has(lines.owner[lineOfRow(row)]));
  state.matches = [];
  for (let row = 0; state.query && row < listing.left.length; row++) {
    if (words.test(texts[lineOfRow(row)]) || (isChanged(row) && isInChange(row))) state.matches.push(row);
  }
}

// The selection follows its op to the other step. With none, the view goes to the first change.
function showStep(step, line = state.line) {
  if (step < 0 || step >= steps.length) return;
  state.step = step;
  loadListing();
  findMatches();
  drawStep();
  const versions = line === NONE ? [] : [line, ...[step, step - 1].map((at) => firstLineAt(lines.owner[line], at))];
  const shown = versions.find((version) => version !== NONE && rowOfLine(version) !== NONE) ?? NONE;
  const firstChange = listing.shown.findIndex((row) => row >= 0 && isChanged(row));
  if (shown === NONE && firstChange >= 0) scrollToIndex(firstChange);
  select(shown, shown === NONE ? "" : state.name);
}

function moveSelection(direction) {
  let index = state.line === NONE ? topIndex() : listing.shown.indexOf(selectedRow()) + direction;
  if (listing.shown[index] < 0) index += direction;
  if (listing.shown[index] >= 0) select(lineOfRow(listing.shown[index]));
}

// Goes to the start of a run of changed rows, and past the last one to the next pass that has any.
function moveToChange(direction) {
  const count = listing.left.length,
    startsRun = (row) => isChanged(row) && (!row || !isChanged(row - 1));
  let row = state.line === NONE ? (direction > 0 ? 0 : count - 1) : selectedRow() + direction;
  for (; row >= 0 && row < count; row += direction) if (startsRun(row)) return select(lineOfRow(row));
  let step = state.step + direction;
  while (steps[step] && !hasChanges(step)) step += direction;
  if (!steps[step]) return;
  showStep(step, NONE);
  moveToChange(direction);
}

function moveToMatch(direction) {
  const rows = direction > 0 ? state.matches : [...state.matches].reverse(),
    from = selectedRow();
  const row = rows.find((match) => (match - from) * direction > 0) ?? rows[0];
  if (row === undefined) draw();
  else select(lineOfRow(row));
}

function search(query) {
  byId("search").value = query;
  state.query = query.trim().toLowerCase();
  findMatches();
  if (state.matches.includes(selectedRow())) draw();
  else moveToMatch(1);
}

function pickNextName() {
  const names = state.line === NONE ? [] : [...new Set(namesIn(texts[state.line]))];
  select(state.line, names[names.indexOf(state.name) + 1] ?? "");
}

function goToDefinition() {
  const step = state.line === NONE || isAlive(state.line, state.step) ? state.step : state.step - 1;
  const definition = state.name ? findName(state.name, step).definition : NONE;
  if (definition !== NONE) select(definition, state.name);
}

function toggleFold() {
  state.isFolded = !state.isFolded;
  showStep(state.step);
}

function showGraph(showsGraph) {
  state.showsGraph = showsGraph;
  byId("text").hidden = showsGraph;
  select(state.line, state.name);
}

function setTheme(isDark) {
  document.documentElement.dataset.theme = isDark ? "dark" : "light";
  drawOverview();
}

const toggleTheme = () => setTheme(document.documentElement.dataset.theme !== "dark");

// Events

const KEYS = {
  ArrowLeft: () => showStep(state.step - 1),
  ArrowRight: () => showStep(state.step + 1),
  ArrowUp: () => moveSelection(-1),
  ArrowDown: () => moveSelection(1),
  k: () => moveSelection(-1),
  j: () => moveSelection(1),
  p: () => moveToChange(-1),
  n: () => moveToChange(1),
  v: pickNextName,
  d: goToDefinition,
  c: toggleFold,
  g: () => showGraph(!state.showsGraph),
  t: toggleTheme,
  "/": () => (byId("search").focus(), byId("search").select()),
  "?": () => byId("keys").showModal(),
  Escape: () => select(NONE),
};
const BUTTONS = {
  "show-text": () => showGraph(false),
  "show-graph": () => showGraph(true),
  "previous-change": KEYS.p,
  "next-change": KEYS.n,
  fold: toggleFold,
  theme: toggleTheme,
  help: KEYS["?"],
  keys: () => byId("keys").close(),
};

function onKey(event) {
  if (event.target === byId("search")) {
    if (event.key === "Enter") moveToMatch(event.shiftKey ? -1 : 1);
    if (event.key === "Escape") (search(""), scroller.focus());
  } else if (
    Object.hasOwn(KEYS, event.key) &&
    !byId("keys").open &&
    !(event.ctrlKey || event.metaKey || event.altKey)
  ) {
    event.preventDefault();
    KEYS[event.key]();
  }
}

// A click that ends a selection of text is left alone, so that the text can be copied.
function onClick(event) {
  const read = (key) => event.target.closest(`[data-${key}]`)?.dataset[key];
  const line = Number(read("line") ?? state.line);
  if (event.target.closest("#rows") && !getSelection().isCollapsed) return;
  if (read("step")) showStep(Number(read("step")), line);
  else if (read("skipped")) unfold(Number(read("skipped")));
  else if (read("query")) search(read("query"));
  else if (read("line")) select(line, read("name"));
}

function start() {
  const slowest = Math.max(1, ...steps.map((step) => step.microseconds));
  byId("steps").append(...steps.map((step, index) => stepElement(step, index, slowest)));
  byId("title").textContent = (files[0] ?? "") + (isInferred ? " (history inferred from dumps)" : "");
  document.title = `${files[0] ?? "IR"} – Mica trace`;
  for (const [id, action] of Object.entries(BUTTONS)) byId(id).addEventListener("click", action);
  byId("search").addEventListener("input", (event) => search(event.target.value));
  byId("overview").addEventListener("click", (event) => {
    scrollToIndex((listing.shown.length * event.offsetY) / event.target.clientHeight);
  });
  scroller.addEventListener("scroll", drawRows);
  addEventListener("resize", () => (drawOverview(), draw()));
  addEventListener("keydown", onKey);
  addEventListener("click", onClick);
  const failed = steps.findIndex((step) => step.hasFailed);
  showStep(
    failed >= 0
      ? failed
      : Math.max(
          0,
          steps.findIndex((_, index) => hasChanges(index)),
        ),
  );
  setTheme(matchMedia("(prefers-color-scheme: dark)").matches);
  scroller.focus();
}

start();
