// The panel that tells of the selection: a value's definition and uses, an op's history, or else the pass itself.

const MOST_ENTRIES = 200,
  QUOTED_COLUMNS = 240;

const stepLabel = (step) => (step ? `${steps[step].number}. ${steps[step].name}` : "the input");
const quote = (line) => codeOf(line, { longest: QUOTED_COLUMNS });

function formatTime(microseconds) {
  if (microseconds < 1e3) return `${microseconds} µs`;
  if (microseconds < 1e6) return `${(microseconds / 1e3).toFixed(microseconds < 1e4 ? 1 : 0)} ms`;
  return `${(microseconds / 1e6).toFixed(1)} s`;
}

// A button that goes to a line as it is at a step.
function entry(step, line, className, ...children) {
  const button = element("button", `entry ${className}`, ...children);
  Object.assign(button.dataset, { step, line });
  return button;
}

function limited(items, show) {
  const more = items.length - MOST_ENTRIES;
  return [...items.slice(0, MOST_ENTRIES).map(show), ...(more > 0 ? [element("p", "faint", `and ${more} more`)] : [])];
}

function describeName(name) {
  const isGone = state.line !== NONE && !isAlive(state.line, state.step);
  const { definition, uses } = findName(name, isGone ? state.step - 1 : state.step);
  const show = (line) => entry(state.step, line, "use", quote(line));
  return [
    element("h2", "", name, element("span", "faint", isGone ? " before this pass" : "")),
    element("h3", "", "Definition"),
    definition === NONE ? element("p", "faint", "It is not in this text.") : show(definition),
    element("h3", "", plural(uses.length, "use")),
    ...limited(uses, show),
  ];
}

function describeSource(line) {
  const place = lines.place[line];
  if (place < 0) return [];
  const position = `${files[places.file[place]]}:${places.line[place]}:${places.column[place]}`;
  return [element("h3", "", "Source"), element("p", "faint", position), element("code", "", sources[place].trim())];
}

// An op's events, with one more for each step that changed its line though nothing touched the op itself.
function historyOf(owner) {
  const story = eventsOf(owner),
    versions = firstLinesOf(owner),
    told = new Set(story.map((event) => event.step));
  const kindOf = (line) => (!added[line] ? "read" : hasOnlyMoved(line) ? "moved" : "changed");
  for (const line of versions) {
    if (!told.has(added[line])) story.push({ step: added[line], kind: kindOf(line) });
  }
  return story.sort((a, b) => a.step - b.step);
}

function describeEvent(owner, event, isLastOfStep) {
  const verb = event.kind[0].toUpperCase() + event.kind.slice(1),
    line = firstLineAt(owner, event.step);
  const cause = [element("b", "", verb), event.step ? " by " : " from ", stepLabel(event.step)];
  const parts = [element("span", "", ...cause)];
  if (event.pattern) parts.push(element("span", "faint", event.pattern));
  if (line !== NONE && isLastOfStep) parts.push(quote(line));
  const button = entry(
    event.step,
    line === NONE ? firstLineAt(owner, event.step - 1) : line,
    `event ${event.kind}`,
    ...parts,
  );
  button.setAttribute("aria-current", event.step === state.step);
  return button;
}

function describeOwner(selected) {
  const owner = lines.owner[selected],
    story = historyOf(owner);
  const line = lines.ordinal[selected] <= 0 ? selected : firstLinesOf(owner)[0];
  return [
    element("h2", "", opNameIn(texts[line])),
    ...describeSource(line),
    element("h3", "", isInferred ? "History, inferred from the text" : "History"),
    ...limited(story, (event, index) => describeEvent(owner, event, story[index + 1]?.step !== event.step)),
  ];
}

function describePattern({ pattern, owners }) {
  const button = element("button", "entry", element("span", "tally", pattern, element("span", "faint", owners.size)));
  button.dataset.query = pattern;
  return button;
}

function describeStep(index) {
  const step = steps[index],
    tally = touchedByPattern(index);
  const time = isInferred ? "" : `, in ${formatTime(step.microseconds)}`;
  const work = `Ran ${plural(step.runs, "time")} on ${step.anchor}${time}.`;
  const said = messages.filter((message) => message.step === step.number);
  return [
    element("h2", "", index ? step.name : "Input"),
    element("p", "", index ? work : `${plural(step.ops, "op")}, before any pass.`),
    ...(step.hasFailed ? [element("p", "bad", "This pass failed. The text shows the IR as it left it.")] : []),
    ...limited(said, ({ severity, text }) => element("pre", severity === "error" ? "message bad" : "message", text)),
    ...(tally.length ? [element("h3", "", "Ops touched, by pattern")] : []),
    ...limited(tally, describePattern),
    element("h3", "", "Tip"),
    element("p", "faint", "Click an op for its history, or a value for its definition and uses. Press ? for the keys."),
  ];
}

function drawInspector() {
  const parts = [
    ...(state.name ? describeName(state.name) : []),
    ...(state.line === NONE ? [] : describeOwner(state.line)),
  ];
  byId("inspector").replaceChildren(...(parts.length ? parts : describeStep(state.step)));
}
