// The story of an op or a value across the run. A lowering erases one op and makes another, so a story goes on through
// kin: the recorder says which value took whose place, and failing that the two have one location.

const rowsWithValue = indexBy(origins.value);
const rowsWithOrigin = indexBy(origins.origin);
const idOfName = (name) => Number(name?.slice(1));
const originOf = (name) => rowsWithValue(idOfName(name)).map((row) => `%${origins.origin[row]}`)[0];
const replacementOf = (name) =>
  rowsWithOrigin(idOfName(name))
    .map((row) => `%${origins.value[row]}`)
    .at(-1);

const firstResultOf = (line) => namesIn(resultsIn(texts[line]))[0];
const isFirstVersion = (line) => versionsOf(lines.owner[line])[0] === line;
const isLastVersion = (line) => versionsOf(lines.owner[line]).at(-1) === line;

// Ops

// The last line of the op that was erased for this one to be made, or NONE.
function ancestorOf(owner) {
  const [first] = versionsOf(owner);
  const step = added[first];
  if (!step) return NONE;
  const hasEnded = (line) => removed[line] === step && lines.ordinal[line] === 0 && isLastVersion(line);
  const origin = originOf(firstResultOf(first));
  const replaced = origin ? definitionOf(origin, step - 1, first) : NONE;
  if (hasEnded(replaced)) return replaced;
  const kin = linesFrom(lines.place[first]).filter((line) => removed[line] === step && lines.ordinal[line] === 0);
  return kin.length === 1 && hasEnded(kin[0]) ? kin[0] : NONE;
}

// The first line of an op that was made in this one's place, or NONE.
function heirOf(owner) {
  const last = versionsOf(owner).at(-1);
  const step = removed[last];
  if (!(step < steps.length)) return NONE;
  const isNew = (line) => added[line] === step && lines.ordinal[line] === 0 && isFirstVersion(line);
  const replacement = replacementOf(firstResultOf(last));
  const replacing = replacement ? definitionOf(replacement, step, last) : NONE;
  const heir = isNew(replacing) ? replacing : linesFrom(lines.place[last]).find(isNew);
  return heir !== undefined && ancestorOf(lines.owner[heir]) === last ? heir : NONE;
}

// The line that stands for `line` in the listing of another step, or NONE.
function counterpartOf(line, step) {
  const kinOf = step < added[line] ? ancestorOf : heirOf;
  for (let kin = line; kin !== NONE; kin = kinOf(lines.owner[kin])) {
    const listed = isAlive(kin, step) ? kin : listedLineOf(lines.owner[kin], step);
    if (listed !== NONE) return listed;
  }
  return NONE;
}

// Whether a line's text was there already before the step that added it.
const hasOnlyMoved = (line) =>
  linesOf(lines.owner[line]).some((old) => removed[old] === added[line] && texts[old] === texts[line]);

// An op's events, with one more for each step that changed its line though nothing was heard of the op itself.
function ownStoryOf(owner) {
  const story = eventsOf(owner).map((event) => ({
    step: events.step[event],
    kind: EVENT_KINDS[events.kind[event]],
    pattern: patterns[events.pattern[event]],
  }));
  const told = new Set(story.map(({ step }) => step));
  const tell = (step, kind) => step < steps.length && !told.has(step) && story.push({ step, kind });
  const [first, ...later] = versionsOf(owner);
  tell(added[first], added[first] ? "made" : "read");
  for (const line of later) tell(added[line], hasOnlyMoved(line) ? "moved" : "changed");
  tell(removed[later.at(-1) ?? first], "erased");
  return story.sort((a, b) => a.step - b.step).map((event) => ({ ...event, line: listedLineOf(owner, event.step) }));
}

function storyOfOp(owner) {
  const family = [owner];
  for (let kin; (kin = ancestorOf(family[0])) !== NONE;) family.unshift(lines.owner[kin]);
  for (let kin; (kin = heirOf(family.at(-1))) !== NONE;) family.push(lines.owner[kin]);
  return family.flatMap((member, generation) =>
    ownStoryOf(member)
      .filter(({ kind, line }) => line !== NONE && (kind !== "erased" || member === owner || member === family.at(-1)))
      .map((event) => (generation && event.kind === "made" ? { ...event, kind: "replaced" } : event)),
  );
}

// Values

// Of an argument that nothing used, or one from a log, only its position among such tells what it was.
function originByPosition(name, line) {
  const owner = lines.owner[line];
  const old = isFirstVersion(line) ? ancestorOf(owner) : listedLineOf(owner, added[line] - 1);
  const before = namesIn(texts[old] ?? "").filter((each) => !replacementOf(each));
  const after = namesIn(texts[line]).filter((each) => !originOf(each));
  const origin = before.length === after.length ? before[after.indexOf(name)] : undefined;
  return origin && definitionOf(origin, added[line], line) === NONE ? origin : undefined;
}

// A value as it was before the step that added its definition. Its line is NONE if it had no earlier self.
function earlierSelfOf({ name, line }) {
  if (!added[line]) return { line: NONE };
  const origin = originOf(name);
  const replaced = origin ? definitionOf(origin, added[line] - 1, line) : NONE;
  const same = definitionOf(name, added[line] - 1, line);
  if (same !== NONE || replaced !== NONE)
    return same === NONE ? { name: origin, line: replaced } : { name, line: same };
  const guess = originByPosition(name, line);
  return { name: guess, line: guess ? definitionOf(guess, added[line] - 1, line) : NONE };
}

function laterSelfOf({ name, line }) {
  const heirs = removed[line] < steps.length ? [name, replacementOf(name)].filter(Boolean) : [];
  for (const heir of heirs) {
    const later = definitionOf(heir, removed[line], line);
    if (added[later] === removed[line]) return { name: heir, line: later };
  }
  return { line: NONE };
}

function storyOfValue(name, definition) {
  const selves = [{ name, line: definition }];
  for (let self; (self = earlierSelfOf(selves[0])).line !== NONE;) selves.unshift(self);
  for (let self; (self = laterSelfOf(selves.at(-1))).line !== NONE;) selves.push(self);
  return selves.map((self, index) => {
    const step = added[self.line];
    const old = selves[index - 1];
    const hasMoved = old && (lines.owner[old.line] !== lines.owner[self.line] || hasOnlyMoved(self.line));
    const change = old?.name !== self.name ? "replaced" : hasMoved ? "moved" : "changed";
    const kind = old ? change : step ? "made" : "read";
    return { ...self, step, kind, pattern: patternsOf(lines.owner[self.line], step).join(", ") };
  });
}
