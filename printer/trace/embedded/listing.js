// The text before and after a pass. Only the rows in view are elements, so its size does not matter.

const ROW_HEIGHT = 20,
  CONTEXT_ROWS = 3,
  TALLEST_PAGE = 15e6;
const scroller = byId("scroller");

// `shown` has a row of the comparison for each row on the page, or for a folded run minus its length.
const listing = { left: null, right: null, shown: null, opened: new Set() };

const isChanged = (row) => listing.left[row] !== listing.right[row];
const lineOfRow = (row) => (listing.right[row] === NONE ? listing.left[row] : listing.right[row]);
const rowOfLine = (line) => Math.max(listing.left.indexOf(line), listing.right.indexOf(line));

// Near a change, the rows stay, and so do the lines that open the regions around it.
function rowsToKeep() {
  const count = listing.left.length,
    kept = new Uint8Array(count),
    open = [];
  for (let row = 0; row < count; row++) {
    const line = lineOfRow(row),
      depth = lines.indentation[line];
    while (!isLabel(line) && open.length && open.at(-1).depth >= depth) open.pop();
    if (isChanged(row) || listing.opened.has(row)) {
      kept.fill(1, Math.max(0, row - CONTEXT_ROWS), row + CONTEXT_ROWS + 1);
      for (const outer of open.splice(0)) kept[outer.row] = 1;
    } else if (!isLabel(line)) {
      open.push({ row, depth });
    }
  }
  for (let row = 0; row < count; row++) kept[row] ||= kept[row - 1] && kept[row + 1]; // One row is not worth a fold.
  return kept;
}

function layOutRows() {
  const count = listing.left.length,
    kept = state.isFolded && state.step ? rowsToKeep() : null;
  const shown = new Int32Array(count);
  let used = 0,
    widest = 0;
  for (let row = 0; row < count; row++) {
    if (kept && !kept[row] && used && shown[used - 1] < 0) shown[used - 1]--;
    else shown[used++] = !kept || kept[row] ? row : -1;
    const line = lineOfRow(row);
    widest = Math.max(widest, lines.indentation[line] + Math.min(texts[line].length, LONGEST_SHOWN));
  }
  listing.shown = shown.subarray(0, used);
  byId("extent").style.height = `${Math.min(TALLEST_PAGE, (used + 1) * ROW_HEIGHT)}px`;
  byId("extent").style.width = `max(100%, ${state.step ? 50 : 0}% + ${widest + 4}ch)`;
  drawOverview();
}

function loadListing() {
  Object.assign(listing, compare(state.step), { opened: new Set() });
  layOutRows();
}

function drawOverview() {
  const canvas = byId("overview"),
    pen = canvas.getContext("2d"),
    style = getComputedStyle(canvas);
  const scale = canvas.height / Math.max(listing.shown.length, scroller.clientHeight / ROW_HEIGHT);
  const [good, bad, accent] = ["--good", "--bad", "--accent"].map((name) => style.getPropertyValue(name));
  pen.clearRect(0, 0, 1, canvas.height);
  let drawn = NONE;
  listing.shown.forEach((row, index) => {
    if (row < 0 || !isChanged(row) || Math.floor(index * scale) === drawn) return;
    pen.fillStyle = listing.left[row] === NONE ? good : listing.right[row] === NONE ? bad : accent;
    pen.fillRect(0, (drawn = Math.floor(index * scale)), 1, Math.ceil(scale));
  });
}

function cellOf(line, other, change) {
  if (line === NONE) return element("div", "cell absent");
  const cell = element("div", line === other ? "cell" : `cell ${texts[line] === texts[other] ? "shifted" : change}`);
  cell.append(codeOf(line, { other: line === other ? NONE : other, indented: true }));
  cell.dataset.line = line;
  return cell;
}

function rowElement(index) {
  const row = listing.shown[index];
  if (row < 0) {
    const skipped = element("div", "row skipped", `${plural(-row, "line")} unchanged`);
    skipped.dataset.skipped = index;
    return skipped;
  }
  const left = listing.left[row],
    right = listing.right[row],
    line = lineOfRow(row);
  const cells = [...(state.step ? [cellOf(left, right, "removed")] : []), cellOf(right, left, "added")];
  const why = isChanged(row) && lines.ordinal[line] <= 0 ? patternsOf(lines.owner[line], state.step).join(", ") : "";
  if (why) cells[left === NONE ? 0 : 1].append(Object.assign(element("span", "why", why), { title: why }));
  const made = element(
    "div",
    state.line !== NONE && [left, right].includes(state.line) ? "row selected" : "row",
    ...cells,
  );
  made.dataset.line = line;
  return made;
}

// How many pixels of rows one pixel of scrolling passes. It is more than one only past the height that browsers allow.
function scrollScale() {
  const height = (listing.shown.length + 1) * ROW_HEIGHT,
    view = scroller.clientHeight;
  return height > TALLEST_PAGE ? (height - view) / (TALLEST_PAGE - view) : 1;
}

const topIndex = () => Math.floor((scroller.scrollTop * scrollScale()) / ROW_HEIGHT);

function drawRows() {
  const first = topIndex(),
    rows = byId("rows"),
    made = [];
  const end = Math.min(listing.shown.length, first + Math.ceil(scroller.clientHeight / ROW_HEIGHT) + 1);
  for (let index = first; index < end; index++) made.push(rowElement(index));
  if (made.length) made[0].style.marginTop = `${first * ROW_HEIGHT - scroller.scrollTop * scrollScale()}px`;
  rows.style.width = `${scroller.clientWidth}px`;
  rows.style.maxHeight = `${scroller.clientHeight}px`;
  rows.style.setProperty("--shift", `${scroller.scrollLeft}px`);
  rows.replaceChildren(...made);
}

function scrollToIndex(index, offset = scroller.clientHeight / 3) {
  scroller.scrollTop = (Math.round(index - offset / ROW_HEIGHT) * ROW_HEIGHT) / scrollScale();
}

// Unfolds a row if need be, and scrolls to it if it is out of view.
function revealRow(row) {
  if (!listing.shown.includes(row)) {
    listing.opened.add(row);
    layOutRows();
  }
  const index = listing.shown.indexOf(row),
    offset = (index - topIndex()) * ROW_HEIGHT;
  const lowest = scroller.clientHeight - 2 * ROW_HEIGHT;
  if (offset < -2 * ROW_HEIGHT || offset > lowest + 2 * ROW_HEIGHT) scrollToIndex(index);
  else if (offset < ROW_HEIGHT || offset > lowest) scrollToIndex(index, offset > lowest ? lowest : ROW_HEIGHT);
}

function unfold(index) {
  const first = index ? listing.shown[index - 1] + 1 : 0;
  for (let row = first; row < first - listing.shown[index]; row++) listing.opened.add(row);
  layOutRows();
  drawRows();
}
