// Turns lines of IR into coloured elements. Text only ever enters the page as text nodes, so none of it is markup.

const LONGEST_SHOWN = 2000;
const TOKEN = new RegExp(
  [
    /(?<fault><<[a-z ]+>>|\/\/ error: .*)/,
    /(?<comment>\/\/.*|\bloc\(.*)/,
    /(?<value>%\d+)/,
    /(?<block>\^bb\d+)/,
    /(?<literal>@?"(?:[^"\\]|\\.)*"?|[@#][\w$.-]+|-?\b\d[\w.]*(?:[+-]\d+)?|\b(?:true|false)\b)/,
    /(?<type>![\w$.]+|\b(?:[su]?i\d+|[bt]?f\d+\w*|index|none|vector|tensor|memref|complex|tuple)\b(?![.]))/,
    /(?<word>[A-Za-z_][\w$.]*)/,
    /(?<plain>\s+|.)/,
  ]
    .map((part) => part.source)
    .join("|"),
  "gs",
);
const TOKEN_KINDS = ["fault", "comment", "value", "block", "literal", "type", "word", "plain"];

const byId = (id) => document.getElementById(id);
const plural = (count, noun) => `${count.toLocaleString("en")} ${noun}${count === 1 ? "" : "s"}`;
const resultsIn = (text) => /^(?:%\d+(?::\d+)?(?:, )?)+ = /.exec(text)?.[0] ?? "";
const opNameIn = (text) => /^(?:"(?:[^"\\]|\\.)*"|[^\s(:]*)/.exec(text.slice(resultsIn(text).length))[0];

function element(tag, className, ...children) {
  const made = document.createElement(tag);
  if (className) made.className = className;
  made.append(...children);
  return made;
}

function tokenize(text) {
  return Array.from(text.matchAll(TOKEN), (match) => ({
    text: match[0],
    start: match.index,
    kind: TOKEN_KINDS.find((kind) => match.groups[kind] !== undefined),
  }));
}

const isName = (token) => token.kind === "value" || token.kind === "block";
const namesIn = (text) =>
  tokenize(text)
    .filter(isName)
    .map((token) => token.text);

function tokensOf(line, longest = LONGEST_SHOWN) {
  const text = texts[line];
  const tokens = tokenize(text.length > longest ? text.slice(0, longest - 1) + "…" : text);
  const nameStart = lines.ordinal[line] === 0 ? resultsIn(text).length : NONE;
  return tokens.map((token) => (token.start === nameStart ? { ...token, kind: "op" } : token));
}

// Marks the tokens that the other version of a line lacks.
function markDifferences(tokens, others) {
  const differs = (index, otherIndex) => tokens[index].text !== others[otherIndex].text;
  const shorter = Math.min(tokens.length, others.length);
  let head = 0,
    tail = 0;
  while (head < shorter && !differs(head, head)) head++;
  while (head + tail < shorter && !differs(tokens.length - 1 - tail, others.length - 1 - tail)) tail++;
  for (let index = head; index < tokens.length - tail; index++) {
    tokens[index].differs = tokens.length !== others.length || differs(index, index);
  }
}

// The starts of the places where a text has the search's words.
function matchesIn(text, query) {
  const starts = [],
    lower = query ? text.toLowerCase() : "";
  for (let at = -1; query && (at = lower.indexOf(query, at + 1)) >= 0;) starts.push(at);
  return starts;
}

// `other` is the version of the line to tell it from.
function codeOf(line, { other = NONE, indented = false, longest = LONGEST_SHOWN } = {}) {
  const tokens = tokensOf(line, longest),
    found = matchesIn(texts[line].slice(0, longest), state.query);
  if (other !== NONE) markDifferences(tokens, tokensOf(other, longest));
  const code = element("code", "", indented ? " ".repeat(Math.min(lines.indentation[line], LONGEST_SHOWN)) : "");
  for (const token of tokens) {
    const span = element("span", token.kind, token.text),
      end = token.start + token.text.length;
    span.classList.toggle("differs", Boolean(token.differs));
    span.classList.toggle(
      "found",
      found.some((start) => start < end && token.start < start + state.query.length),
    );
    span.classList.toggle("picked", isName(token) && token.text === state.name);
    if (isName(token)) span.dataset.name = token.text;
    code.append(span);
  }
  return code;
}
