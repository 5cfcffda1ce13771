// Searching the whole run. A query is a text or `/expression/` to find in the IR, or else in the names of patterns, or
// else in the source. With `pattern:` or `source:` before it, it looks only there.
//
// What is found has `marksAt(step)`, which flags lines, and `counts`, the number of rows with such a line at each step.

// `%2` does not find `%25`. An expression that is not valid gives null.
function expressionOf(words) {
  const literal = escapeExpression(words) + (/(%|\^bb)\d+$/.test(words) ? "(?!\\d)" : "");
  try {
    return new RegExp(/^\/.+\/$/.test(words) ? words.slice(1, -1) : literal, "i");
  } catch {
    return null;
  }
}

// `present` is how many of the marked lines there are after each step.
function findLines(kind, marks) {
  const present = new Int32Array(steps.length + 1);
  const gone = new Int32Array(steps.length + 1);
  for (let line = 0; line < marks.length; line++) {
    if (!marks[line] || added[line] === removed[line]) continue;
    present[added[line]]++;
    present[removed[line]]--;
    if (!(marks[line + 1] && isRewritten(line))) gone[removed[line]]++;
  }
  for (let step = 1; step < steps.length; step++) present[step] += present[step - 1];
  return { kind, present, counts: steps.map((_, step) => present[step] + gone[step]), marksAt: () => marks };
}

function findText(expression) {
  const marks = new Uint8Array(texts.length);
  for (let line = 0; line < texts.length; line++) if (expression.test(texts[line])) marks[line] = 1;
  return { ...findLines("text", marks), expression };
}

const sourceTest = (words, expression) =>
  placeTest(words) ?? ((place) => expression.test(sources[place]) || expression.test(sourceLabels[place]));

function findSource(words, expression) {
  const isWanted = sourceTest(words, expression);
  const wanted = new Uint8Array(sources.length).map((_, place) => isWanted(place));
  const marks = new Uint8Array(texts.length);
  for (let line = 0; line < texts.length; line++) {
    if (lines.ordinal[line] === 0 && lines.place[line] !== NONE) marks[line] = wanted[lines.place[line]];
  }
  return { ...findLines("source", marks), expression };
}

// The whole name of one pattern finds no other.
function findPattern(words, expression) {
  const isWhole = patterns.includes(words);
  const wanted = patterns.map((pattern) => (isWhole ? pattern === words : expression.test(pattern)));
  const isWanted = (event) => lineOfEvent[event] !== NONE && wanted[events.pattern[event]];
  const counts = steps.map(() => 0);
  const countedAt = new Int32Array(texts.length).fill(NONE);
  for (let event = 0; event < lineOfEvent.length; event++) {
    if (!isWanted(event) || countedAt[lineOfEvent[event]] === events.step[event]) continue;
    countedAt[lineOfEvent[event]] = events.step[event];
    counts[events.step[event]]++;
  }
  function marksAt(step) {
    const marks = new Uint8Array(texts.length);
    for (let event = 0; event < lineOfEvent.length; event++) {
      if (events.step[event] === step && isWanted(event)) marks[lineOfEvent[event]] = 1;
    }
    return marks;
  }
  return { kind: "pattern", counts, marksAt };
}

const findNothing = (kind) => ({ kind, counts: steps.map(() => 0), marksAt: () => null, others: [] });

// `others` has the queries that find the same words elsewhere.
function find(query) {
  const [, scope, words] = /^(?:(pattern|source):)?\s*(.*)$/s.exec(query.trim());
  const expression = words && expressionOf(words);
  if (!expression) return findNothing(words ? "invalid" : "");
  const findIn = (kind) => (kind === "pattern" ? findPattern : findSource)(words, expression);
  if (scope) return { ...findIn(scope), others: [] };
  const isInSource = sourceTest(words, expression);
  const kinds = [];
  if (patterns.some((pattern) => expression.test(pattern))) kinds.push("pattern");
  if (sources.some((_, place) => isInSource(place))) kinds.push("source");
  let found = findText(expression);
  while (kinds.length && !found.counts.some(Boolean)) found = findIn(kinds.shift());
  return { ...found, others: kinds.map((kind) => ({ kind, query: `${kind}:${words}` })) };
}
