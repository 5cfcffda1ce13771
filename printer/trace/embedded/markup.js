// Turns lines of IR into coloured elements, with marks on what changed, what was searched for and what is selected.

const LONGEST_SHOWN = 800;
const TOKENS = {
  fault: /<<[a-z ]+>>|\/\/ error: .*/.source,
  comment: /\/\/.*|\bloc\(.*/.source,
  name: NAME,
  literal: `@?${STRING}|${/[@#][\w$.-]+|-?\b\d[\w.]*(?:[+-]\d+)?|\b(?:true|false)\b/.source}`,
  type: /![\w$.]+|\b(?:[su]?i\d+|[bt]?f\d+\w*|index|none|vector|tensor|memref|complex|tuple)\b(?![.])/.source,
  plain: /[A-Za-z_][\w$.]*|\s+|./.source,
};
const TOKEN_KINDS = Object.keys(TOKENS);
const TOKEN = new RegExp(TOKEN_KINDS.map((kind) => `(${TOKENS[kind]})`).join("|"), "gsu");

function tokenize(text) {
  return Array.from(text.matchAll(TOKEN), (match) => {
    const kind = TOKEN_KINDS[match.indexOf(match[0], 1) - 1];
    return {
      text: match[0],
      start: match.index,
      kind: kind !== "name" ? kind : match[0][0] === "%" ? "value" : "block",
    };
  });
}

// Shortens a text to about `longest` characters: its start, and the part around the position `focus`.
function abridge(text, longest, focus) {
  if (text.length <= longest) return text;
  if (focus < 0.75 * longest) return `${text.slice(0, longest - 1)}…`;
  const [start, end] = [Math.floor(focus - longest / 8), Math.floor(focus + longest / 2)];
  return `${text.slice(0, longest / 4)} … ${text.slice(start, end)}${end < text.length ? "…" : ""}`;
}

function firstDifference(text, other) {
  let position = 0;
  while (position < text.length && text[position] === other[position]) position++;
  return position;
}

// Marks the tokens that the other version of a line lacks.
function markDifferences(tokens, others) {
  const differs = (index, otherIndex) => tokens[index].text !== others[otherIndex].text;
  const shorter = Math.min(tokens.length, others.length);
  let [head, tail] = [0, 0];
  while (head < shorter && !differs(head, head)) head++;
  while (head + tail < shorter && !differs(tokens.length - 1 - tail, others.length - 1 - tail)) tail++;
  for (let index = head; index < tokens.length - tail; index++) {
    tokens[index].differs = tokens.length !== others.length || differs(index, index);
  }
}

function markHits(tokens, text, expression) {
  for (const { index, 0: hit } of text.matchAll(new RegExp(expression, "gi"))) {
    for (const token of tokens)
      token.found ||= index < token.start + token.text.length && token.start < index + hit.length;
  }
}

function tokenElement({ text, kind, differs, found }) {
  const isName = kind === "value" || kind === "block";
  const marks = [kind !== "plain" && kind, differs && "differs", found && "found", text === state.name && "picked"];
  if (!marks.some(Boolean)) return text;
  const span = element("span", marks.filter(Boolean).join(" "), text);
  if (isName) span.dataset.name = text;
  return span;
}

// `other` is a version of the text to tell it from, and `sought` an expression whose hits to mark.
function codeOfText(text, { other, sought, startsOp = false, longest = LONGEST_SHOWN }) {
  const hit = sought ? text.search(sought) : NONE;
  const focus = hit !== NONE ? hit : other === undefined || other === text ? 0 : firstDifference(text, other);
  const shown = abridge(text, longest, focus);
  const tokens = tokenize(shown);
  const opName = startsOp && tokens.find(({ start }) => start === resultsIn(shown).length);
  if (opName) opName.kind = "op";
  if (other !== undefined) markDifferences(tokens, tokenize(abridge(other, longest, focus)));
  if (hit !== NONE) markHits(tokens, shown, sought);
  return element("code", "", ...tokens.map(tokenElement));
}

const soughtIn = (kind) => (state.found.kind === kind ? state.found.expression : null);

const codeOf = (line, { other = NONE, longest } = {}) =>
  codeOfText(texts[line], { other: texts[other], sought: soughtIn("text"), startsOp: !lines.ordinal[line], longest });
