// Errors, warnings and remarks, above the text of their pass and as the terminal showed them. A position in one is a
// link to the op that came from there.

const SEVERITIES = ["error", "warning", "remark", "note"];
const HEADING = /^(.*?)(: |^)(error|warning|remark|note)(:.*)$/;

function tallyMessages(messages) {
  const countOf = (wanted) => messages.filter(({ severity }) => severity === wanted).length;
  return SEVERITIES.filter(countOf)
    .map((severity) => plural(countOf(severity), severity))
    .join(", ");
}

const messagesOf = (step) =>
  SEVERITIES.flatMap((wanted) => steps[step].messages.filter(({ severity }) => severity === wanted));

// The first line in a step's listing that came from a position, or NONE.
function lineFrom(position, step) {
  const isThere = placeTest(position);
  const found = [];
  for (let place = 0; isThere && place < sources.length; place++) if (isThere(place)) found.push(linesFrom(place));
  const line = found.flat().find((each) => lines.ordinal[each] === 0 && isListed(each, step));
  return line === undefined ? NONE : listedLineOf(lines.owner[line], step);
}

// The line that the step's gravest message is about, or NONE.
function lineOfMessage(step) {
  for (const text of messagesOf(step)[0]?.text.split("\n") ?? []) {
    const line = lineFrom(HEADING.exec(text)?.[1] ?? "", step);
    if (line !== NONE) return line;
  }
  return NONE;
}

function messageLine(text) {
  const [, position, colon, severity, rest] = HEADING.exec(text) ?? [];
  if (!severity) return element("div", "excerpt", text);
  const place = /:\d+:\d+$/.test(position) ? link({ position }, "link", position) : position;
  return element("div", "", place, colon, element("b", severity, severity), rest);
}

const messageElement = ({ text }) => element("div", "message", ...text.trimEnd().split("\n", 500).map(messageLine));

function drawMessages() {
  const { hasFailed, messages } = steps[state.step];
  const failure = hasFailed && state.step ? "This pass failed, and the text is as it left it" : "";
  byId("report").hidden = !failure && !messages.length;
  byId("report").className = hasFailed ? "failed" : "";
  byId("verdict").textContent = [failure, tallyMessages(messages)].filter(Boolean).join(": ");
  refill(byId("messages"), paged(`messages of ${state.step}`, messagesOf(state.step), messageElement));
}

const failedStep = steps.findIndex((step) => step.hasFailed || step.messages.some((m) => m.severity === "error"));

// The header says how the run ended, whichever pass is shown.
function drawOutcome() {
  const outcome = failedStep === NONE ? tallyMessages(data.messages) : `Failed in ${stepLabel(failedStep)}`;
  Object.assign(byId("outcome"), { textContent: outcome, hidden: !outcome });
  byId("outcome").className = failedStep === NONE ? "warning" : "error";
}
