// The list of passes, with what each changed and reported and how often the search hits there.

const COMPACT = new Intl.NumberFormat("en", { notation: "compact" });

function lineCounts(step) {
  const count = (className, sign, number) =>
    element("span", className, number ? ` ${sign}${COMPACT.format(number)}` : "");
  return element("span", "", count("good", "+", step.addedLines), count("bad", "−", step.removedLines));
}

function stepElement(step, index, slowest) {
  const outcome = step.hasFailed ? element("span", "bad", " failed") : index ? lineCounts(step) : "";
  const time = element("span", "", index && !isInferred ? formatTime(step.microseconds) : "");
  const ops = index && step.ops >= 10000 ? `${COMPACT.format(step.ops)} ops` : plural(step.ops, "op");
  const bar = element("span", "bar");
  bar.style.width = `${(100 * step.microseconds) / slowest}%`;
  const button = link(
    { step: index },
    index && !hasChanges(index) && !step.hasFailed && !step.messages.length ? "step idle" : "step",
    element("span", "", element("b", "", index ? stepLabel(index) : "Input"), element("span", "hits")),
    element("span", "faint", element("span", "", ops, outcome), time),
    step.messages.length ? element("span", "said", tallyMessages(step.messages)) : "",
    bar,
  );
  return Object.assign(button, { title: `${step.name} on ${step.anchor}`, tabIndex: -1 });
}

function listSteps() {
  const slowest = steps.reduce((most, step) => Math.max(most, step.microseconds), 1);
  steps.forEach((step, index) => byId("steps").append(stepElement(step, index, slowest)));
}

// Only the current pass is a stop for Tab, and the focus in the list follows it.
function drawStep() {
  const [list, step] = [byId("steps"), steps[state.step]];
  Object.assign(list.querySelector('[aria-current="true"]') ?? {}, { ariaCurrent: false, tabIndex: -1 });
  const current = Object.assign(list.children[state.step], { ariaCurrent: true, tabIndex: 0 });
  if (list.contains(document.activeElement)) current.focus();
  current.scrollIntoView({ block: "nearest" });
  const summary = hasChanges(state.step) ? lineCounts(step) : state.step ? " changed no text" : "";
  byId("summary").replaceChildren(element("b", "", state.step ? stepLabel(state.step) : "Input"), summary);
  byId("sides").hidden = !hasTwoColumns();
  byId("before").textContent = `Before ${step.name}`;
  byId("after").textContent = `After ${step.name}`;
}

function drawHitCounts({ counts }) {
  byId("steps")
    .querySelectorAll(".hits")
    .forEach((badge, step) => (badge.textContent = counts[step] ? COMPACT.format(counts[step]) : ""));
}
