// What the reader has chosen, and keeping the page and its address in step with that.
//
// The address holds the pass, selection, search and view, for Back and for links. The theme and layout suit one window
// and not another, so they are kept beside it, where only a reload finds them.

const VIEWS = ["text", "drawing", "flow"];
const WHEN_UNCHOSEN = {
  dark: matchMedia("(prefers-color-scheme: dark)"),
  oneColumn: matchMedia("(max-width: 1200px)"),
  hidesPasses: matchMedia("(max-width: 900px)"),
  hidesDetails: matchMedia("(max-height: 420px)"),
};

const state = {
  step: NONE,
  line: NONE,
  name: "", // A value or block on that line.
  selections: 0, // Counts them, since selecting a line again also scrolls to it.
  query: "",
  found: find(""),
  view: "text",
  isFolded: false,
};
let drawnState = {};
const preferences = { ...history.state };

const prefers = (name) => preferences[name] ?? WHEN_UNCHOSEN[name].matches;
const viewElement = () => (state.view === "text" ? scroller : viewport);

// Drawing

function drawFrame() {
  document.documentElement.dataset.theme = prefers("dark") ? "dark" : "light";
  document.body.classList.toggle("one-column", !hasTwoColumns());
  byId("steps").hidden = prefers("hidesPasses");
  byId("inspector").hidden = prefers("hidesDetails");
  for (const part of document.querySelectorAll("[data-view]")) {
    part.hidden = (part.dataset.view === "text") !== (state.view === "text");
  }
  byId("toggle-passes").ariaPressed = !prefers("hidesPasses");
  byId("toggle-details").ariaPressed = !prefers("hidesDetails");
  byId("toggle-columns").ariaPressed = prefers("oneColumn");
  byId("show-text").ariaPressed = state.view === "text";
  byId("show-drawing").ariaPressed = state.view !== "text";
  byId("fold").ariaPressed = state.isFolded;
}

// Scrolls to the selection, or with none to the first change, if it `isSought`. If only the layout has changed, a
// selection that was in view stays so.
function drawView(isSought) {
  if (state.view !== "text") return drawGraph();
  const wasInView = byId("selected-row") && state.line !== NONE && listing.shown === drawnState.shown;
  drawOverview();
  if (!listing.count || !(isSought || wasInView)) drawRows();
  else revealRow(state.line === NONE ? firstChangedRow() : rowOfLine(state.line));
}

function keepFocus() {
  const focused = document.activeElement;
  if (focused === document.body || !focused.offsetHeight) viewElement().focus({ preventScroll: true });
}

// Makes the changes to the state, and brings the rows and hits up to date. Nothing is drawn, so an action can go on to
// choose among those.
function change(changes) {
  const old = { ...state };
  Object.assign(state, changes, { selections: state.selections + (changes.line >= 0) });
  if (state.query !== old.query) state.found = find(state.query);
  if (state.step !== old.step) compare(state.step);
  if (state.step !== old.step || state.isFolded !== old.isFolded) layOutRows();
  if (state.step !== old.step || state.found !== old.found) listHits(state.found.marksAt(state.step));
  if (!isListed(state.line, state.step)) state.line = NONE;
  if (state.line === NONE || !namesIn(texts[state.line]).includes(state.name)) state.name = "";
}

function draw() {
  const isNew = (...keys) => keys.some((key) => state[key] !== drawnState[key]);
  drawFrame();
  drawStep();
  drawMessages();
  if (isNew("found")) drawHitCounts(state.found);
  if (byId("search").value !== state.query) byId("search").value = state.query;
  drawFindings(state.found);
  drawPosition();
  if (!prefers("hidesDetails")) drawInspector();
  if (isNew("step", "line", "name") && !byId("inspector").contains(document.activeElement))
    byId("inspector").scrollTop = 0;
  if (isNew("step", "isFolded")) scroller.scrollTop = 0;
  drawView(isNew("step", "isFolded", "view", "selections"));
  keepFocus();
  drawnState = { ...state, shown: listing.shown };
}

// The address

function addressOfState() {
  const { step, line, name, query, view, isFolded } = state;
  const fields = { pass: steps[step].number, line: line === NONE ? "" : line, name, search: query };
  Object.assign(fields, { view: view === "text" ? "" : view, changes: isFolded ? "only" : "" });
  return `#${new URLSearchParams(Object.entries(fields).filter(([, value]) => value !== ""))}`;
}

// A jump is a step for Back. A small move only corrects the last one.
function saveAddress(isJump) {
  const address = addressOfState();
  if (isJump && address !== location.hash) history.pushState(preferences, "", address);
  else history.replaceState(preferences, "", address);
}

// An address that names no pass of this run opens the one that failed, or else the first that changed anything.
function loadAddress() {
  const fields = new URLSearchParams(location.hash.slice(1));
  const named = steps.findIndex(({ number }) => String(number) === fields.get("pass"));
  const step = [named, failedStep, steps.findIndex((_, index) => hasChanges(index)), 0].find((index) => index !== NONE);
  const line = /^\d+$/.test(fields.get("line")) ? Number(fields.get("line")) : NONE;
  change({
    step,
    line: named === NONE ? lineOfMessage(step) : line,
    name: fields.get("name") ?? "",
    query: fields.get("search") ?? "",
    view: VIEWS.includes(fields.get("view")) ? fields.get("view") : "text",
    isFolded: fields.has("changes"),
  });
  if (state.line === NONE) selectFirstHit();
  draw();
}
