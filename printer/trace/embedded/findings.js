// The strip that says where in the run a search hits.

const stepLink = (step) => link({ step, hit: "first" }, "link", stepLabel(step));

// The steps at which the hits come and go, or at which a pattern works, each with a verb.
function turningPoints({ kind, counts, present }) {
  return steps.flatMap((_, step) => {
    if (kind === "pattern") return counts[step] ? [[`touches ${counts[step].toLocaleString("en")} in `, step]] : [];
    if (!present[step] === !present[step - 1]) return [];
    return [[!present[step] ? "vanishes in " : step ? "appears in " : "is in ", step]];
  });
}

function describeFindings(found) {
  if (found.kind === "invalid") return ["This is no valid regular expression."];
  if (!found.counts.some(Boolean)) return ["This is nowhere in the run."];
  const subject = { text: "The text ", source: "Code from this source ", pattern: "The pattern " }[found.kind];
  const turns = turningPoints(found).map(([verb, step]) => [verb, stepLink(step)]);
  if (found.present?.[steps.length - 1]) turns.push(["stays to the end"]);
  const clause = (turn, index) => element("span", "", !index ? "" : turns[index + 1] ? ", " : " and ", ...turn);
  return [subject, ...paged("turns", turns, clause), "."];
}

function drawFindings(found) {
  const others = found.others.map(({ kind, query }) =>
    link({ query }, "link other", kind === "source" ? "Find it in the source" : "Find it among patterns"),
  );
  refill(byId("findings"), found.kind ? [...describeFindings(found), ...others] : []);
}

function drawPosition() {
  const position = (listing.hits.indexOf(rowOfLine(state.line)) + 1).toLocaleString("en");
  const count = listing.hits.length.toLocaleString("en");
  byId("matches").textContent = !state.found.kind ? "" : position !== "0" ? `${position} of ${count}` : `${count} here`;
}
