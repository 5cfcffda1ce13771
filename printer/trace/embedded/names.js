// Where values and blocks are defined and used, read from the text of the lines.

const STRING = /"[^"\\]*(?:\\.[^"\\]*)*"?/.source;
const NAME = /[%^][\w$.-]+/.source;

// Finds what `name` does, in its one group, outside strings and comments.
const mentionOf = (name) => new RegExp(`${STRING}|//.*|(${name})(?![\\w$.-])`, "g");
const ANY_MENTION = mentionOf(NAME);
const escapeExpression = (text) => text.replace(/[^\w\s]/g, (mark) => (mark < "\x7f" ? `\\${mark}` : mark));

const namesIn = (text) => Array.from(text.matchAll(ANY_MENTION), (match) => match[1]).filter(Boolean);
const resultsIn = (text) => /^%[\w$.:%, -]+ = /.exec(text)?.[0] ?? "";
const opNameIn = (text) => /^(?:"(?:[^"\\]|\\.)*"|[^\s(:]*)/.exec(text.slice(resultsIn(text).length))[0];

const isResult = (name, line) => namesIn(resultsIn(texts[line])).includes(name);
const defines = (line, name) => (isLabel(line) ? namesIn(texts[line]).includes(name) : isResult(name, line));

// The line that defines a name after a step, or NONE. The search spreads out from the line `near`. An argument that its
// op's own syntax shows is defined by the first line that has it.
function definitionOf(name, step, near) {
  const mayHave = (line) => isAlive(line, step) && texts[line].includes(name);
  let opening = NONE;
  for (let line = near; line >= 0; line--) {
    if (!mayHave(line)) continue;
    if (defines(line, name)) return line;
    if (name[0] === "%" && texts[line].endsWith("{") && namesIn(texts[line]).includes(name)) opening = line;
  }
  for (let line = near + 1; line < texts.length; line++) {
    if (!mayHave(line)) continue;
    if (defines(line, name)) return line;
    if (opening === NONE && texts[line].endsWith("{") && namesIn(texts[line]).includes(name)) opening = line;
  }
  return opening;
}

// The definition of a name after a step, the lines that use it, and how often they do.
function findUses(name, step, near) {
  const found = { definition: definitionOf(name, step, near), users: [], count: 0 };
  const mention = mentionOf(escapeExpression(name));
  for (let line = 0; line < texts.length; line++) {
    if (!isAlive(line, step) || !texts[line].includes(name)) continue;
    let count = line === found.definition ? -1 : 0;
    for (let match; (match = mention.exec(texts[line]));) if (match[1]) count++;
    if (count) found.users.push(line);
    found.count += count;
  }
  return found;
}
