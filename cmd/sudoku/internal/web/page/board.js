// Shows the library's picture, and over it a grid of cells to choose, light and read aloud.
import { byId, drawn, element } from "./dom.js";

const leastMargin = 0.021; // of the grid's side; it keeps a classic grid in place when a hint's picture comes
let cells = [];
let shownFrame; // the scale and the key of the picture on show

// buildBoard makes the cells, and calls onChoose with the index of one that takes the focus.
export function buildBoard(size, onChoose) {
  const upTo = (make) => Array.from({ length: size }, (_, i) => make(i));
  const rows = upTo(() => element("div", { role: "row" }, ...upTo(() => element("div", { role: "gridcell", class: "cell", tabindex: -1 }))));
  cells = rows.flatMap((row) => [...row.children]);
  cells.forEach((cell, i) => (cell.onfocus = cell.onclick = () => onChoose(i)));
  byId("grid").replaceChildren(...rows);
  byId("sheet").style.setProperty("--size", size);
  for (const id of ["rows", "columns"]) byId(id).replaceChildren(...upTo((i) => element("span", {}, id[0] + (i + 1)))); // as in r1c2
}

export const cellAt = (index) => cells[index];

// showPicture crops the picture to the grid and its outside clues. It moves the key to
// keyBox, where it is legible however small the board is.
export function showPicture(text, keyBox) {
  const parsed = element("template");
  parsed.innerHTML = text; // WriteSVG escapes a puzzle's words.
  const svg = parsed.content.firstElementChild;
  svg.querySelector("title").remove(); // It would be a tooltip.

  const grid = svg.querySelector("[data-part=grid]");
  const toPicture = grid.parentNode.transform.baseVal.consolidate()?.matrix ?? new DOMMatrix();
  const [left, top, side] = [toPicture.e, toPicture.f, toPicture.a * grid.width.baseVal.value];
  const whole = svg.viewBox.baseVal;
  const margin = Math.max(whole.x + whole.width - left - side, side * leastMargin);
  svg.setAttribute("viewBox", [left - margin, top - margin, side + 2 * margin, side + 2 * margin].join(" "));
  byId("sheet").style.setProperty("--margin", margin / (side + 2 * margin));

  const items = [...svg.querySelectorAll("[data-part=key]")];
  const frame = [grid.parentNode.cloneNode(), ...items].map((part) => part.outerHTML).join("");
  if (frame === shownFrame) {
    for (const item of items) item.remove();
    return update(byId("picture").querySelector("[data-part=grid]").parentNode, grid.parentNode);
  }
  shownFrame = frame;
  byId("picture").replaceChildren(svg);
  for (const box of document.querySelectorAll(".key")) box.replaceChildren();
  for (const [item, { x, y, width, height }] of items.map((item) => [item, item.getBBox()])) {
    keyBox.append(drawn("svg", { viewBox: [x - 20, y + height / 2 - 48, width + 30, 96].join(" ") }, item));
  }
}

// update gives shown the children of fresh. It leaves those that are the same in place,
// since laying out hundreds of marks again would make typing lag.
function update(shown, fresh) {
  const wanted = new Set([...fresh.children].map((child) => child.outerHTML));
  for (const child of [...shown.children]) if (!wanted.has(child.outerHTML)) child.remove();
  let at = 0;
  const kept = [...shown.children];
  for (const child of [...fresh.children]) {
    if (child.isEqualNode(kept[at] ?? null)) at++;
    else shown.insertBefore(child, kept[at] ?? null);
  }
  for (const child of kept.slice(at)) child.remove();
}

// showCells marks each cell with its state, and lights a digit, or none for 0.
export function showCells(view, chosen, lit) {
  const size = view.symbols.length;
  const caged = view.cages.filter((cage) => cage.cells.includes(chosen)).flatMap((cage) => cage.cells);
  const plain = !view.note?.pictured; // A hint's picture has tints of its own.
  view.cells.forEach((state, i) => {
    const cell = cells[i];
    const peer = i % size === chosen % size || Math.floor(i / size) === Math.floor(chosen / size);
    const classes = { peer: plain && peer, caged: plain && caged.includes(i), lit: plain && state.digit === lit, clash: state.clash, wrong: state.wrong, hinted: plain && state.hinted };
    for (const [name, on] of Object.entries(classes)) cell.classList.toggle(name, Boolean(on));
    cell.setAttribute("aria-label", state.label);
    cell.setAttribute("aria-selected", i === chosen);
    cell.setAttribute("aria-readonly", Boolean(state.clue));
    cell.tabIndex = i === chosen ? 0 : -1;
  });
  lightMarks(plain ? lit : 0);
}

// lightMarks puts a disc behind each pencil mark for a digit.
function lightMarks(digit) {
  for (const mark of byId("picture").querySelectorAll(".lit")) {
    mark.classList.remove("lit");
    mark.firstChild.remove();
  }
  const marks = [...byId("picture").querySelectorAll(`[data-part=mark][data-digit="${digit}"]`)].map((mark) => [mark, mark.getBBox()]);
  for (const [mark, { x, y, width, height }] of marks) {
    mark.classList.add("lit");
    mark.prepend(drawn("circle", { cx: x + width / 2, cy: y + height / 2, r: Math.max(width * 1.25, height) / 2 }));
  }
}
