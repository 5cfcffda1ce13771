// Making the page's elements. Text only ever enters the page as text nodes, so none of it is markup.

const PAGE_SIZE = 30;
const ROW_HEIGHT = 20;

const byId = (id) => document.getElementById(id);
const plural = (count, noun) => `${count.toLocaleString("en")} ${noun}${count === 1 ? "" : "s"}`;

function element(tag, className, ...children) {
  const made = document.createElement(tag);
  if (className) made.className = className;
  made.append(...children);
  return made;
}

// A click on it goes where `target` says: to any of a step, line, name and query.
function link(target, className, ...children) {
  const button = element("button", className, ...children);
  Object.assign(button.dataset, target);
  return button;
}

const pageSizes = new Map();
const showMore = (key) => pageSizes.set(key, 2 * (pageSizes.get(key) ?? PAGE_SIZE));

// The elements for the start of a list, and a button for more. `key` tells the list from all others.
function paged(key, items, show) {
  const size = pageSizes.get(key) ?? PAGE_SIZE;
  const shown = items.slice(0, size).map(show);
  if (items.length <= size) return shown;
  const rest = element("span", "faint", ` ${size} of ${items.length.toLocaleString("en")} are shown`);
  return [...shown, element("p", "", link({ more: key }, "link", "Show more"), rest)];
}

// Replaces what a panel holds. If a button there had the focus, its new twin gets it, or else the panel.
function refill(panel, children) {
  const identityOf = (button) => JSON.stringify(button.dataset) + button.textContent;
  const hadFocus = panel !== document.activeElement && panel.contains(document.activeElement);
  const identity = hadFocus && identityOf(document.activeElement);
  panel.replaceChildren(...children);
  if (!hadFocus) return;
  const twin = [...panel.querySelectorAll("button")].find((button) => identityOf(button) === identity);
  (twin ?? panel).focus({ preventScroll: true });
}

function measureGlyph() {
  const pen = element("canvas").getContext("2d");
  pen.font = getComputedStyle(byId("rows")).font;
  return pen.measureText("0").width;
}

const GLYPH_WIDTH = measureGlyph();
