// The history that trace/page.c wrote. A line is an index into columns: its text is there from the step that added it
// until the one that removed it. An owner is the id of an op or block, and a place is a location in the source.

const NONE = -1;
const EVENT_KINDS = ["made", "changed", "moved", "erased"];

const readStrings = (joined) => joined.split("\n").slice(0, -1);

// A column holds the differences between its numbers, each after a comma.
function readColumn(differences) {
  const column = new Int32Array(JSON.parse(`[0${differences}]`));
  for (let row = 1; row < column.length; row++) column[row] += column[row - 1];
  return column.subarray(1);
}

const readTable = (table) => Object.fromEntries(Object.entries(table).map(([name, text]) => [name, readColumn(text)]));

const data = JSON.parse(document.getElementById("data").textContent);
const { steps, isInferred } = data;
const [lines, events, places, origins] = [data.lines, data.events, data.places, data.origins].map(readTable);
const [texts, files, patterns] = [data.texts, data.files, data.patterns].map(readStrings);
const [sources, sourceLabels] = [data.sources, data.sourceLabels].map(readStrings);

// From here on a step is its index in `steps`, which lacks the passes that never ran.
const indexOfStep = new Int32Array(steps.at(-1).number + 1);
steps.forEach((step, index) => indexOfStep.fill(index, step.number));
const added = lines.added.map((number) => indexOfStep[number]);
const removed = lines.removed.map((number) => (number ? indexOfStep[number] : steps.length));
events.step = events.step.map((number) => indexOfStep[number]);

const isAlive = (line, step) => added[line] <= step && step < removed[line];
// Whether it was there before the step or after it.
const isListed = (line, step) => added[line] <= step && step <= removed[line] && added[line] < removed[line];
const isLabel = (line) => lines.ordinal[line] < 0;
// Whether the next line is its new self.
const isRewritten = (line) =>
  added[line + 1] === removed[line] && lines.owner[line + 1] === lines.owner[line] && isAlive(line + 1, removed[line]);
const hasChanges = (step) => step > 0 && steps[step].addedLines + steps[step].removedLines > 0;
const stepLabel = (step) => (step ? `${steps[step].number}. ${steps[step].name}` : "the input");

function summarizeSteps() {
  steps.forEach((step, index) => {
    const ops = (steps[index - 1]?.ops ?? 0) + step.addedOps;
    Object.assign(step, { ops, addedLines: 0, removedLines: 0, messages: [] });
  });
  for (const message of data.messages) steps[indexOfStep[message.step] ?? steps.length - 1].messages.push(message);
  for (let line = 0; line < texts.length; line++) {
    if (added[line] === removed[line]) continue;
    steps[added[line]].addedLines++;
    if (removed[line] < steps.length) steps[removed[line]].removedLines++;
  }
}

// For a column of ids, a function that lists the rows that have a given one.
function indexBy(ids) {
  let most = 0;
  for (let row = 0; row < ids.length; row++) most = Math.max(most, ids[row]);
  const first = new Int32Array(most + 1).fill(NONE);
  const next = new Int32Array(ids.length);
  for (let row = ids.length - 1; row >= 0; row--) {
    if (ids[row] === NONE) continue;
    next[row] = first[ids[row]];
    first[ids[row]] = row;
  }
  return (id) => {
    const rows = [];
    for (let row = first[id] ?? NONE; row !== NONE; row = next[row]) rows.push(row);
    return rows;
  };
}

const linesOf = indexBy(lines.owner);
const linesFrom = indexBy(lines.place);
const eventsOf = indexBy(events.owner);

// The first lines that an op or block has had, oldest first.
const versionsOf = (owner) =>
  linesOf(owner)
    .filter((line) => lines.ordinal[line] <= 0 && added[line] < removed[line])
    .sort((a, b) => added[a] - added[b]);

// The first line of an op or block after a step, or else before it, or NONE.
function listedLineOf(owner, step) {
  let found = NONE;
  for (const line of linesOf(owner)) {
    if (lines.ordinal[line] <= 0 && isListed(line, step) && (found === NONE || isAlive(line, step))) found = line;
  }
  return found;
}

// The line that shows each event of a pattern. It is NONE where there is none, and for a repetition, so that every
// count of a pattern's work is a count of rows.
function locateEvents() {
  const located = new Int32Array(events.owner.length).fill(NONE);
  const earlier = new Int32Array(located.length);
  const latest = [];
  for (let event = 0; event < located.length; event++) {
    const owner = events.owner[event];
    const step = events.step[event];
    let twin = (earlier[event] = latest[owner] ?? NONE);
    latest[owner] = event;
    while (events.step[twin] === step && events.pattern[twin] !== events.pattern[event]) twin = earlier[twin];
    if (events.pattern[event] !== NONE && events.step[twin] !== step) located[event] = listedLineOf(owner, step);
  }
  return located;
}

const lineOfEvent = locateEvents();

const patternsOf = (owner, step) =>
  eventsOf(owner)
    .filter((event) => events.step[event] === step && lineOfEvent[event] !== NONE)
    .map((event) => patterns[events.pattern[event]]);

// How many ops and blocks each pattern touched in a step. The busiest comes first.
function tallyPatterns(step) {
  const counts = new Int32Array(patterns.length);
  for (let event = 0; event < lineOfEvent.length; event++) {
    if (events.step[event] === step && lineOfEvent[event] !== NONE) counts[events.pattern[event]]++;
  }
  return patterns
    .map((pattern, index) => ({ pattern, count: counts[index] }))
    .filter(({ count }) => count)
    .sort((a, b) => b.count - a.count);
}

// A test of whether a place is at `FILE:LINE` or `FILE:LINE:COLUMN`, or null if the text is no such position.
function placeTest(position) {
  const [, file, line, column] = /^(.*?):(\d+)(?::(\d+))?$/.exec(position) ?? [];
  const isNamed = files.map((name) => name.endsWith(file));
  const isThere = (place) => places.line[place] === +line && (!column || places.column[place] === +column);
  return line ? (place) => isThere(place) && isNamed[places.file[place]] : null;
}

summarizeSteps();
