// The history that trace/page.c wrote, and questions about it. A line is an index into columns: its text is there from
// the step that added it until the one that removed it. An owner is the id of an op or block.

const data = JSON.parse(document.getElementById("data").textContent);
const strings = (joined) => joined.split("\n").slice(0, -1);
const { steps, messages, lines, events, places, isInferred } = data;
const texts = strings(data.texts),
  files = strings(data.files);
const patterns = strings(data.patterns),
  sources = strings(data.sources);
const EVENT_KINDS = ["made", "changed", "moved", "erased"];
const NONE = -1;

// From here on a step is its index in `steps`, which lacks the passes that never ran.
const indexOfStep = new Map(steps.map((step, index) => [step.number, index]));
const added = Int32Array.from(lines.added, (number) => indexOfStep.get(number));
const removed = Int32Array.from(lines.removed, (number) => (number ? indexOfStep.get(number) : steps.length));
const isAlive = (line, step) => added[line] <= step && step < removed[line];
const isLabel = (line) => lines.ordinal[line] < 0;

steps.forEach((step, index) => {
  Object.assign(step, { ops: (steps[index - 1]?.ops ?? 0) + step.addedOps, addedLines: 0, removedLines: 0 });
});
for (let line = 0; line < texts.length; line++) {
  steps[added[line]].addedLines++;
  if (removed[line] < steps.length) steps[removed[line]].removedLines++;
}

// For an array of owners, a function that lists the indices that have a given one.
function indexByOwner(owners) {
  const first = new Int32Array(owners.reduce((most, owner) => Math.max(most, owner), 0) + 1).fill(NONE);
  const next = new Int32Array(owners.length);
  for (let index = owners.length - 1; index >= 0; index--) {
    next[index] = first[owners[index]];
    first[owners[index]] = index;
  }
  return (owner) => {
    const found = [];
    for (let index = first[owner] ?? NONE; index !== NONE; index = next[index]) found.push(index);
    return found;
  };
}

const linesOf = indexByOwner(lines.owner);
const eventIndicesOf = indexByOwner(events.owner ?? []);
const eventAt = (index) => ({
  step: indexOfStep.get(events.step[index]),
  kind: EVENT_KINDS[events.kind[index]],
  pattern: patterns[events.pattern[index]],
});
const eventsOf = (owner) => eventIndicesOf(owner).map(eventAt);
const firstLinesOf = (owner) => linesOf(owner).filter((line) => lines.ordinal[line] <= 0);
const firstLineAt = (owner, step) => firstLinesOf(owner).find((line) => isAlive(line, step)) ?? NONE;

// Whether a line's text was there already before the step that added it.
const hasOnlyMoved = (line) =>
  linesOf(lines.owner[line]).some((old) => removed[old] === added[line] && texts[old] === texts[line]);

function patternsOf(owner, step) {
  return [
    ...new Set(
      eventsOf(owner)
        .filter((event) => event.step === step && event.pattern)
        .map((e) => e.pattern),
    ),
  ];
}

// For each pattern that worked in a step, the ops and blocks that it touched. The busiest comes first.
function touchedByPattern(step) {
  const count = events.step?.length ?? 0,
    number = steps[step].number;
  if (steps[step].touched) return steps[step].touched;
  const owners = patterns.map(() => new Set());
  for (let index = 0; index < count; index++) {
    if (events.step[index] === number) owners[events.pattern[index]]?.add(events.owner[index]);
  }
  const touched = patterns.map((pattern, index) => ({ pattern, owners: owners[index] }));
  return (steps[step].touched = touched
    .filter((each) => each.owners.size)
    .sort((a, b) => b.owners.size - a.owners.size));
}

// The lines before and after a step, side by side. A changed line is beside its old self.
function compare(step) {
  const left = new Int32Array(texts.length),
    right = new Int32Array(texts.length);
  let count = 0;
  for (let line = 0; line < texts.length; line++) {
    if (added[line] > step || removed[line] < step) continue;
    const isNew = step > 0 && added[line] === step,
      old = count && right[count - 1] === NONE ? left[count - 1] : NONE;
    if (isNew && old !== NONE && lines.owner[old] === lines.owner[line]) {
      right[count - 1] = line;
    } else {
      left[count] = isNew ? NONE : line;
      right[count++] = removed[line] === step ? NONE : line;
    }
  }
  return { left: left.subarray(0, count), right: right.subarray(0, count) };
}

// The nearest line above that opens what `line` is in, or NONE.
function enclosingLine(line, step) {
  const depth = lines.indentation[line] + (isLabel(line) ? 1 : 0);
  for (let above = line - 1; above >= 0; above--) {
    if (isAlive(above, step) && !isLabel(above) && lines.indentation[above] < depth) return above;
  }
  return NONE;
}

// The lines that have a name such as `%7` or `^bb3`, and the one that defines it. An argument that its op's own syntax
// shows is defined by the first line that has it.
function findName(name, step) {
  const uses = [],
    mention = new RegExp(`\\${name}(?!\\d)`);
  for (let line = 0; line < texts.length; line++) {
    if (isAlive(line, step) && mention.test(texts[line]) && namesIn(texts[line]).includes(name)) uses.push(line);
  }
  const defines = (line) => namesIn(isLabel(line) ? texts[line] : resultsIn(texts[line])).includes(name);
  const opens = (line) => name.startsWith("%") && texts[line].endsWith("{");
  const definition = uses.find(defines) ?? uses.find(opens) ?? NONE;
  return { definition, uses: uses.filter((line) => line !== definition) };
}
