// Draws the comparison. Only the rows in view are elements, so its size does not matter. Long lines wrap, so rows
// differ in height; the scroll bar counts each as one, and says only which is at the top.

const TALLEST_PAGE = 15e6; // Browsers allow little more.
const scroller = byId("scroller");
let drawnScrollTop = 0;

const pixelsPerRow = () => Math.min(ROW_HEIGHT, TALLEST_PAGE / listing.shown.length);
const topIndex = () => Math.floor(scroller.scrollTop / pixelsPerRow());
const hasTwoColumns = () => state.step > 0 && !prefers("oneColumn");

function layOutRows() {
  foldRows(state.isFolded && state.step > 0);
  byId("extent").style.height = `calc(100% + ${Math.ceil((listing.shown.length - 1) * pixelsPerRow())}px)`;
}

function drawOverview() {
  const canvas = byId("overview");
  const pen = canvas.getContext("2d");
  const { shown, left, right, marks } = listing;
  const scale = canvas.height / Math.max(shown.length, scroller.clientHeight / ROW_HEIGHT);
  const style = getComputedStyle(canvas);
  const [good, bad, accent, hit] = ["good", "bad", "accent", "hit"].map((name) => style.getPropertyValue(`--${name}`));
  const drawn = [NONE, NONE];
  function paint(column, index, colour) {
    if (drawn[column] === Math.floor(index * scale)) return;
    pen.fillStyle = colour;
    pen.fillRect(column, (drawn[column] = Math.floor(index * scale)), 1, Math.ceil(scale));
  }
  pen.clearRect(0, 0, canvas.width, canvas.height);
  for (let index = 0; index < shown.length; index++) {
    const row = shown[index];
    if (row >= 0 && isChanged(row)) paint(0, index, left[row] === NONE ? good : right[row] === NONE ? bad : accent);
    if (row >= 0 && marks && isHit(row)) paint(1, index, hit);
  }
}

function cellOf(line, other, change) {
  if (line === NONE) return element("div", "cell absent");
  const kind = line === other ? "" : texts[line] === texts[other] ? "shifted" : change;
  const code = codeOf(line, { other: line === other ? NONE : other });
  const cell = element("div", `cell ${kind} ${listing.marks?.[line] ? "hit" : ""}`, code);
  cell.style.setProperty("--indentation", lines.indentation[line]);
  cell.dataset.line = line;
  return cell;
}

function cellsOf(left, right) {
  const showsLeft = hasTwoColumns() || (left !== NONE && texts[left] !== texts[right]);
  const showsRight = hasTwoColumns() || right !== NONE;
  return [showsLeft && cellOf(left, right, "removed"), showsRight && cellOf(right, left, "added")].filter(Boolean);
}

function rowElement(index) {
  const row = listing.shown[index];
  if (row < 0) {
    const skipped = element("div", "row skipped", `${plural(-row, "line")} unchanged`);
    skipped.dataset.skipped = index;
    return skipped;
  }
  const [left, right, line] = [listing.left[row], listing.right[row], lineOfRow(row)];
  const cells = cellsOf(left, right);
  const why = lines.ordinal[line] <= 0 ? patternsOf(lines.owner[line], state.step).join(", ") : "";
  if (why) (left === NONE ? cells[0] : cells.at(-1)).append(Object.assign(element("span", "why", why), { title: why }));
  const isSelected = state.line !== NONE && (left === state.line || right === state.line);
  const made = element("div", isSelected ? "row selected" : "row", ...cells);
  Object.assign(made, { role: "option", ariaSelected: isSelected, id: isSelected ? "selected-row" : "" });
  made.dataset.line = line;
  return made;
}

// At least how tall a row is when the listing has this width.
function leastHeightOf(index, width) {
  const row = listing.shown[index];
  const length = row < 0 ? 1 : Math.min(LONGEST_SHOWN / 2, texts[lineOfRow(row)].length || 1);
  return Math.ceil((length * GLYPH_WIDTH * (hasTwoColumns() ? 2 : 1)) / width) * ROW_HEIGHT;
}

function drawRows() {
  const { clientWidth, clientHeight, scrollTop } = scroller;
  const first = topIndex();
  const made = [];
  for (let index = first, height = 0; index < listing.shown.length && height < clientHeight; index++) {
    made.push(rowElement(index));
    if (index > first) height += leastHeightOf(index, clientWidth);
  }
  byId("rows").replaceChildren(...made);
  byId("rows").style.maxHeight = `${clientHeight}px`;
  const passed = scrollTop / pixelsPerRow() - first;
  if (passed && made.length) made[0].style.marginTop = `${-passed * made[0].offsetHeight}px`;
  drawnScrollTop = scrollTop;
}

function scrollToIndex(index) {
  scroller.scrollTop = Math.ceil(index * pixelsPerRow());
  drawRows();
}

// Puts a row about a third of the way down.
function scrollNear(index) {
  const { clientWidth, clientHeight } = scroller;
  let top = index;
  for (let height = 0; top > 0 && height < clientHeight / 3;) height += leastHeightOf(--top, clientWidth);
  scrollToIndex(top);
}

// Unfolds a row if need be, and scrolls until all of it is in view.
function revealRow(row) {
  if (!listing.shown.includes(row)) {
    listing.opened[row] = 1;
    layOutRows();
    drawOverview();
  }
  const index = listing.shown.indexOf(row);
  const below = index - topIndex();
  if (below < -1 || below > scroller.clientHeight / ROW_HEIGHT) scrollNear(index);
  else if (below < 1) scrollToIndex(Math.max(0, index - 1));
  else drawRows();
  if (!byId("rows").children[index - topIndex()]) scrollNear(index);
  const rows = [...byId("rows").children].slice(0, index - topIndex() + 1);
  const excess = rows.at(-1).offsetTop + rows.at(-1).offsetHeight + ROW_HEIGHT - scroller.clientHeight;
  const top = rows.findIndex((drawn) => drawn.offsetTop >= excess);
  if (excess > 0) scrollToIndex(top === NONE ? index : topIndex() + top);
}

scroller.addEventListener("scroll", () => scroller.scrollTop !== drawnScrollTop && drawRows());
byId("overview").addEventListener("click", ({ offsetY, target }) => {
  const count = Math.max(listing.shown.length, scroller.clientHeight / ROW_HEIGHT);
  scrollNear(Math.min(listing.shown.length - 1, Math.floor((count * offsetY) / target.clientHeight)));
});
