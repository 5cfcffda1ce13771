// The lines before and after a step, as rows. A changed line is beside its old self. Rows far from any change can be
// folded away.

const CONTEXT_ROWS = 3;

// `shown` has a row for each that is on the page, or for a folded run minus its length. `hits` has the search's rows.
const listing = {
  count: 0,
  left: new Int32Array(texts.length),
  right: new Int32Array(texts.length),
  shown: [],
  opened: null,
  hits: [],
  marks: null,
};

const isChanged = (row) => listing.left[row] !== listing.right[row];
const lineOfRow = (row) => (listing.right[row] === NONE ? listing.left[row] : listing.right[row]);
const startsChange = (row) => isChanged(row) && (!row || !isChanged(row - 1));

// The least index below `count` for which a test holds that also holds for all later ones, or else `count`.
function firstWhere(count, test) {
  let [low, high] = [0, count];
  while (low < high) {
    const middle = (low + high) >> 1;
    if (test(middle)) high = middle;
    else low = middle + 1;
  }
  return low;
}

const rowOfLine = (line) => (line === NONE ? NONE : firstWhere(listing.count, (row) => lineOfRow(row) >= line));

function compare(step) {
  const { left, right } = listing;
  let count = 0;
  for (let line = 0; line < texts.length; line++) {
    if (!isListed(line, step)) continue;
    left[count] = step > 0 && added[line] === step ? NONE : line;
    right[count++] = removed[line] !== step ? line : isRewritten(line) ? ++line : NONE;
  }
  Object.assign(listing, { count, opened: new Uint8Array(count) });
}

function firstChangedRow() {
  for (let row = 0; row < listing.count; row++) if (isChanged(row)) return row;
  return 0;
}

const isHit = (row) =>
  listing.marks[lineOfRow(row)] || (listing.left[row] !== NONE && listing.marks[listing.left[row]]);

function listHits(marks) {
  Object.assign(listing, { marks, hits: [] });
  for (let row = 0; marks && row < listing.count; row++) if (isHit(row)) listing.hits.push(row);
}

// Near a change, the rows stay, and so do the lines that open the regions around it.
function rowsToKeep() {
  const kept = listing.opened.slice();
  const open = [];
  const depthOf = (row) => lines.indentation[lineOfRow(row)];
  for (let row = 0; row < listing.count; row++) {
    const mayOpen = !isLabel(lineOfRow(row));
    while (mayOpen && open.length && depthOf(open[open.length - 1]) >= depthOf(row)) open.pop();
    if (isChanged(row) || listing.opened[row]) {
      for (let near = Math.max(0, row - CONTEXT_ROWS); near <= row + CONTEXT_ROWS; near++) kept[near] = 1;
      while (open.length) kept[open.pop()] = 1;
    } else if (mayOpen) {
      open.push(row);
    }
  }
  for (let row = 1; row < listing.count - 1; row++) kept[row] |= kept[row - 1] & kept[row + 1]; // Not worth a fold.
  return kept;
}

function foldRows(isFolded) {
  const kept = isFolded ? rowsToKeep() : null;
  const shown = new Int32Array(listing.count);
  let used = 0;
  for (let row = 0; row < listing.count; row++) {
    if (kept && !kept[row] && used && shown[used - 1] < 0) shown[used - 1]--;
    else shown[used++] = !kept || kept[row] ? row : -1;
  }
  listing.shown = shown.subarray(0, used);
}

// Has the next `foldRows` keep the run that is folded at this index of `shown`.
function openFold(index) {
  const first = index ? listing.shown[index - 1] + 1 : 0;
  listing.opened.fill(1, first, first - listing.shown[index]);
}
