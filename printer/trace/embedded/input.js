// Keys and clicks, and the start. A `jump` is a step for Back and a `move` is not; the rest leave the state alone.

const act = (isJump) => (action) => (event) => {
  action(event);
  draw();
  // Browsers refuse to change the address as often as a key repeats.
  if (event.repeat) addEventListener("keyup", saveLastMove, { once: true });
  else saveAddress(isJump);
};
const [jump, move] = [act(true), act(false)];
const saveLastMove = () => saveAddress(false);

function focusSearch() {
  byId("search").focus();
  byId("search").select();
}

const KEYS = {
  ArrowLeft: jump(() => showStep(state.step - 1)),
  ArrowRight: jump(() => showStep(state.step + 1)),
  k: move(() => moveSelection(-1)),
  j: move(() => moveSelection(1)),
  p: jump(() => moveToChange(-1)),
  n: jump(() => moveToChange(1)),
  e: jump(moveToMessage),
  v: move(pickNextName),
  d: jump(goToDefinition),
  c: move(() => change({ isFolded: !state.isFolded })),
  o: move(unfoldNearest),
  u: move(() => togglePreference("oneColumn")),
  g: jump(() => showView(state.view === "text" ? "drawing" : "text")),
  f: jump(toggleFlow),
  "+": () => zoomBy(1.25),
  "=": () => zoomBy(1.25),
  "-": () => zoomBy(0.8),
  0: toggleFit,
  "[": move(() => togglePreference("hidesPasses")),
  "]": move(() => togglePreference("hidesDetails")),
  t: move(() => togglePreference("dark")),
  "/": focusSearch,
  "?": () => byId("keys").showModal(),
  Escape: move(clearSelection),
};

const nextHit = jump((event) => moveToHit(event.shiftKey ? -1 : 1));
const VIEW_KEYS = {
  ArrowUp: KEYS.k,
  ArrowDown: KEYS.j,
  PageUp: move(() => moveSelection(-rowsInView())),
  PageDown: move(() => moveSelection(rowsInView())),
  Home: jump(() => moveSelection(-texts.length)),
  End: jump(() => moveSelection(texts.length)),
};

function moveFocus(direction) {
  const buttons = [...byId("inspector").querySelectorAll("button")];
  buttons[buttons.indexOf(document.activeElement) + direction]?.focus();
}

// By the id of the part that has the focus. These come before KEYS.
const LOCAL_KEYS = {
  search: { Enter: nextHit, Escape: () => viewElement().focus() },
  scroller: { ...VIEW_KEYS, Enter: nextHit },
  viewport: { ...VIEW_KEYS, Enter: jump(() => showView("text")) },
  steps: { ArrowUp: KEYS.ArrowLeft, ArrowDown: KEYS.ArrowRight },
  inspector: { ArrowUp: () => moveFocus(-1), ArrowDown: () => moveFocus(1) },
  toolbar: VIEW_KEYS,
  header: VIEW_KEYS,
};

function onKey(event) {
  if (byId("keys").open || event.metaKey || ((event.ctrlKey || event.altKey) && !event.getModifierState("AltGraph")))
    return;
  const part = Object.keys(LOCAL_KEYS).find((id) => byId(id).contains(event.target));
  const action = LOCAL_KEYS[part]?.[event.key] ?? (part === "search" ? null : KEYS[event.key]);
  if (!action) return;
  event.preventDefault();
  action(event);
}

const BUTTONS = {
  outcome: jump(() => (failedStep === NONE ? moveToMessage() : showMessagesOf(failedStep))),
  theme: KEYS.t,
  help: KEYS["?"],
  keys: () => byId("keys").close(),
  "toggle-passes": KEYS["["],
  "toggle-details": KEYS["]"],
  "previous-pass": KEYS.ArrowLeft,
  "next-pass": KEYS.ArrowRight,
  "show-text": jump(() => showView("text")),
  "show-drawing": jump(() => showView("drawing")),
  "show-flow": KEYS.f,
  fold: KEYS.c,
  "toggle-columns": KEYS.u,
  "previous-change": KEYS.p,
  "next-change": KEYS.n,
  "zoom-in": KEYS["+"],
  "zoom-out": KEYS["-"],
  zoom: KEYS[0],
};

// Does what the data of an element and of those around it say.
function follow({ target }) {
  const read = (key) => target.closest(`[data-${key}]`)?.dataset[key];
  if (target.closest(".node")) showView("text");
  if (read("more")) showMore(read("more"));
  else if (read("skipped")) unfold(Number(read("skipped")));
  else if (read("query")) search(read("query"));
  else if (read("position")) select(lineFrom(read("position"), state.step));
  else if (read("line")) change({ step: Number(read("step") ?? state.step), line: +read("line"), name: read("name") });
  else showStep(Number(read("step")));
  if (read("hit")) selectFirstHit();
  if (read("query")) viewElement().focus();
}

// A click that ends a selection of text is left alone, so that the text can be copied.
function onClick(event) {
  if (event.target.closest("#rows") && !getSelection().isCollapsed) return;
  if (event.target.closest("[data-more], [data-skipped], [data-query], [data-position], [data-line], [data-step]")) {
    jump(follow)(event);
  }
}

function start() {
  const title = files[0] ?? "IR";
  byId("title").textContent = title + (isInferred ? " (history inferred from dumps)" : "");
  document.title = `${title} – Mica trace`;
  listSteps();
  drawOutcome();
  for (const [id, action] of Object.entries(BUTTONS)) byId(id).addEventListener("click", action);
  // Only the first letter of a search is a jump.
  byId("search").addEventListener("input", (event) => act(!state.query)(() => search(event.target.value))(event));
  byId("report").addEventListener("toggle", () => drawView(false));
  WHEN_UNCHOSEN.dark.addEventListener("change", draw);
  addEventListener("resize", draw);
  addEventListener("keydown", onKey);
  addEventListener("click", onClick);
  addEventListener("popstate", loadAddress);
  loadAddress();
  saveAddress(false);
}

start();
