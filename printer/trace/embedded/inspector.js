// The panel that tells of the selection: a value's definition and uses, an op's history, or else the pass itself.

const QUOTED_COLUMNS = 240;
const VERBS = {
  read: ["Read", " from "],
  made: ["Made", " by "],
  replaced: ["Made in its place", " by "],
  changed: ["Changed", " by "],
  moved: ["Moved", " by "],
  erased: ["Erased", " by "],
};

const quote = (line) => codeOf(line, { longest: QUOTED_COLUMNS });
const historyHeading = (title) => element("h3", "", isInferred ? `${title}, inferred from the text` : title);

function formatTime(microseconds) {
  if (microseconds < 1e3) return `${microseconds} µs`;
  if (microseconds < 1e6) return `${(microseconds / 1e3).toFixed(microseconds < 1e4 ? 1 : 0)} ms`;
  return `${(microseconds / 1e6).toFixed(1)} s`;
}

// A line is quoted once, after the last thing that a step did to it.
function describeEvent({ step, line, name = "", kind, pattern }, next) {
  const [verb, preposition] = VERBS[kind];
  const parts = [element("span", "", element("b", "", verb), preposition, stepLabel(step))];
  if (pattern) parts.push(element("span", "faint", pattern));
  if (isAlive(line, step) && (next?.step !== step || next.line !== line)) parts.push(quote(line));
  const button = link({ step, line, name }, `entry event ${kind}`, ...parts);
  button.ariaCurrent = step === state.step;
  return button;
}

const describeStory = (key, story) => paged(key, story, (event, index) => describeEvent(event, story[index + 1]));

// A result's history is that of its op, so only a value that was an argument at some time has one of its own.
function describeArgument(name, definition) {
  const story = name[0] === "%" && definition !== NONE ? storyOfValue(name, definition) : [];
  if (story.every((self) => isResult(self.name, self.line))) return [];
  return [historyHeading(`History of ${name}`), element("div", "lineage", ...describeStory(story[0].name, story))];
}

// The counts are those of the marks in the listing: on the side of the selection, and on the other if that differs.
function describeName(name) {
  const isGone = !isAlive(state.line, state.step);
  const { definition, users, count } = findUses(name, state.step - isGone, state.line);
  const other = hasChanges(state.step) ? findUses(name, state.step - !isGone, state.line) : { definition: NONE };
  const differs = other.definition !== NONE && other.count !== count;
  const show = (line) => link({ step: state.step, line, name }, "entry use", quote(line));
  return [
    element("h2", "", name, element("span", "faint", isGone ? " before this pass" : "")),
    element("h3", "", "Definition"),
    definition === NONE ? element("p", "faint", "It is not in this text.") : show(definition),
    element("h3", "uses", plural(count, "use"), count === users.length ? "" : ` in ${plural(users.length, "line")}`),
    ...(differs
      ? [element("p", "faint", `${plural(other.count, "use")} ${isGone ? "after" : "before"} this pass`)]
      : []),
    ...paged(`uses of ${name}`, users, show),
    ...describeArgument(name, definition),
  ];
}

function describeSource(place) {
  if (place === NONE) return [];
  const position = `${files[places.file[place]]}:${places.line[place]}:${places.column[place]}`;
  const quoted = [sourceLabels[place], sources[place].trim()].filter(Boolean);
  return [
    element("h3", "", "Source"),
    ...(places.file[place] === NONE ? [] : [element("p", "faint", position)]),
    ...quoted.map((text) => codeOfText(text, { sought: soughtIn("source") })),
  ];
}

function describeOwner(selected) {
  const owner = lines.owner[selected];
  const line = lines.ordinal[selected] <= 0 ? selected : listedLineOf(owner, state.step);
  const whole = [element("h3", "", "The whole line"), element("code", "", abridge(texts[selected], 20000, 0))];
  const story = storyOfOp(owner);
  return [
    element("h2", "", opNameIn(texts[line])),
    ...describeSource(lines.place[line]),
    historyHeading("History"),
    element("div", "story", ...describeStory(`history of ${story[0].line}`, story)),
    ...(texts[selected].length > LONGEST_SHOWN ? whole : []),
  ];
}

function describePattern({ pattern, count }) {
  const tally = element("span", "tally", pattern, element("span", "faint", count.toLocaleString("en")));
  return link({ query: `pattern:${pattern}` }, "entry", tally);
}

function describeStep(index) {
  const step = steps[index];
  const tally = tallyPatterns(index);
  const time = isInferred ? "" : `, in ${formatTime(step.microseconds)}`;
  const work = `Ran ${plural(step.runs, "time")} on ${step.anchor}${time}.`;
  return [
    element("h2", "", index ? step.name : "Input"),
    element("p", "", index ? work : `${plural(step.ops, "op")}, before any pass.`),
    ...(tally.length ? [element("h3", "", "Ops and blocks touched, by pattern")] : []),
    ...paged("patterns", tally, describePattern),
    element("h3", "", "Tip"),
    element("p", "faint", "Click an op for its history, or a value for its definition and uses. Press ? for the keys."),
  ];
}

function drawInspector() {
  const selection = () => [...(state.name ? describeName(state.name) : []), ...describeOwner(state.line)];
  refill(byId("inspector"), state.line === NONE ? describeStep(state.step) : selection());
}
