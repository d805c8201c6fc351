// The game screen. It knows no rule: it sends moves, and shows what the server answers.
import { buildBoard, cellAt, showCells, showPicture } from "./board.js";
import { byId, clockText, element, plural, setText } from "./dom.js";
import { Keys } from "./keys.js";
import { Link } from "./link.js";

// A Game has the screen from its first view until it is closed.
export class Game {
  #link;
  #keys = null; // until the first view
  #open = true;
  #lit = 0;
  #own; // this tab's chosen cell, tool and pause, which outlast a reload

  // onRefused is told why, if the game does not open.
  constructor(name, onRefused) {
    this.onRefused = onRefused;
    this.#link = new Link(name, this);
    this.#own = JSON.parse(sessionStorage.getItem(name)) ?? { chosen: null, pencil: false, paused: false };
    this.#link.sync();
  }

  get #view() { return this.#link.view; }
  get #showing() { return this.#open && this.#keys !== null; }
  get #playing() { return this.#showing && !this.#own.paused && !this.#view.solved && !document.body.classList.contains("gone"); }

  close() {
    this.#keys?.finish();
    this.#open = false;
    this.#link.runClock(false);
    setText("unsaved", "");
  }

  sync() { this.#link.sync(); }

  flush() {
    this.#keys?.finish();
    this.#link.flush();
  }

  tick() {
    if (!this.#showing) return;
    this.#link.runClock(this.#playing && !document.hidden);
    setText("clock", clockText(this.#link.seconds));
  }

  key(event) {
    if (this.#showing && !this.#view.solved && this.#keys.handle(event)) event.preventDefault();
  }

  // The link calls these two.

  changed(view) {
    if (!this.#open) return;
    const first = !this.#keys;
    if (first) this.#build(view);
    const finishes = view.solved && byId("finished").hidden;
    this.#showPanels(view);
    showPicture(view.picture, byId(view.note?.pictured ? "step-key" : "rule-key"));
    this.#lit = view.note?.stage ? 0 : view.cells[this.#own.chosen].digit || this.#lit; // A hint has its own digits.
    this.#showOwn();
    if (finishes) byId("another").focus();
    else if (first) cellAt(this.#own.chosen).focus();
    else setText("spoken", view.cells[this.#own.chosen].label);
  }

  settled() {
    const { fault, lost } = this.#link;
    if (this.#open && !this.#keys && fault?.message) this.onRefused(fault.message);
    if (!this.#showing) return;
    const problem = [lost && `Your last ${lost === 1 ? "move" : `${lost} moves`} may not have been saved.`, fault?.message, this.#view.unsaved].filter(Boolean).join(" ");
    setText("unsaved", problem);
    setText("saving", problem ? "Not saved" : this.#view.solved ? "Finished" : "Saved");
    this.tick();
  }

  #build(view) {
    const size = view.symbols.length;
    this.#own.chosen ??= view.cursor;
    this.#keys = new Keys(view.symbols, {
      write: (digit, swapped) => this.#write(digit, swapped),
      step: (down, right) => {
        if (this.#own.paused) return;
        const [row, column] = [Math.floor(this.#own.chosen / size) + down, (this.#own.chosen % size) + right];
        this.#choose(((row + size) % size) * size + ((column + size) % size));
        cellAt(this.#own.chosen).focus();
      },
      press: (id) => this.#press(id),
      showTyped: (text) => {
        const { dataset } = cellAt(this.#own.chosen);
        if (text && this.#playing) dataset.typed = text;
        else delete dataset.typed;
      },
    });
    buildBoard(size, (index) => this.#choose(index));

    const pad = byId("pad");
    pad.replaceChildren(...view.symbols.map((symbol) => element("button", {}, element("span", {}, symbol), element("small"))));
    [...pad.children].forEach((button, i) => (button.onclick = () => (this.#keys.finish(), this.#write(i + 1, false))));
    pad.style.setProperty("--narrow", Math.ceil(size / Math.ceil(size / 9)));
    pad.style.setProperty("--wide", size <= 4 ? size : Math.ceil(Math.sqrt(size)));
    for (const button of document.querySelectorAll("#tools button, #pause, #resume, #dismiss, #clear")) button.onclick = () => this.#press(button.id);

    document.title = `${view.title} – Sudoku`;
    setText("title", view.title);
    setText("author", view.author ? `by ${view.author}` : `${size}×${size}`);
    setText("prose", view.prose);
    byId("setter").hidden = !view.prose;
    byId("rules").replaceChildren(...view.rules.map((rule) => element("li", {}, rule)));
    byId("places").replaceChildren(...view.places.map((place) => element("li", {}, place)));
    byId("where").hidden = !view.places.length;
    byId("game").classList.toggle("true-colours", view.trueColours);
    byId("finished").hidden = true;
    byId("game").hidden = false;
  }

  #showPanels({ symbols, remaining, canUndo, canRedo, note, solved, elsewhere, seconds, hints }) {
    [...byId("pad").children].forEach((button, i) => {
      const left = remaining[i] < 0 ? `${-remaining[i]} too many` : `${remaining[i]} left`;
      button.ariaLabel = `${symbols[i]}, ${left}`;
      button.lastChild.textContent = remaining[i] < 0 ? `+${-remaining[i]}` : remaining[i] || "✓";
      button.lastChild.classList.toggle("counted", remaining[i] > 0);
      button.classList.toggle("used", remaining[i] <= 0);
    });
    byId("undo").ariaDisabled = !canUndo;
    byId("redo").ariaDisabled = !canRedo;
    setText("next-stage", { 1: "Why?", 2: "Do it" }[note?.stage] ?? "Hint");
    byId("note").hidden = !note || solved;
    setText("note-heading", note?.heading ?? "");
    setText("note-text", note?.text ?? "");
    byId("game").classList.toggle("solved", solved);
    byId("finished").hidden = !solved;
    if (solved) setText("result", `${elsewhere ? "It was finished elsewhere, and last seen here at" : "In"} ${clockText(seconds)}, with ${hints ? plural(hints, "hint") : "no hints"}.`);
  }

  // showOwn shows all that depends on this tab's choices, without waiting for the server.
  #showOwn() {
    const { chosen, pencil } = this.#own;
    const paused = this.#own.paused && !this.#view.solved;
    sessionStorage.setItem(this.#link.name, JSON.stringify(this.#own));
    byId("game").classList.toggle("pencil", pencil);
    byId("game").classList.toggle("paused", paused);
    byId("pencil").ariaPressed = pencil;
    byId("pause").ariaPressed = paused;
    byId("controls").inert = paused;
    [...byId("pad").children].forEach((button, i) => button.classList.toggle("lit", i + 1 === this.#lit));
    showCells(this.#view, chosen, this.#lit);
    const cages = this.#view.cages.filter((cage) => cage.cells.includes(chosen));
    byId("cages").hidden = !cages.length;
    byId("cages").replaceChildren(...cages.flatMap(cageElements));
    this.tick();
  }

  #choose(index) {
    this.#keys.finish();
    this.#own.chosen = index;
    this.#lit = this.#view.cells[index].digit || this.#lit;
    this.#showOwn();
  }

  #write(digit, swapped) {
    if (!this.#playing) return;
    this.#lit = digit;
    this.#showOwn();
    this.#send({ do: this.#own.pencil === swapped ? "enter" : "mark", digit });
  }

  #press(id) {
    this.#keys.finish();
    if (id === "pause" || id === "resume") {
      this.#own.paused = !this.#own.paused;
      this.#showOwn();
      (this.#own.paused ? byId("resume") : cellAt(this.#own.chosen)).focus();
    } else if (id === "pencil") {
      this.#own.pencil = !this.#own.pencil;
      this.#showOwn();
      setText("spoken", this.#own.pencil ? "Pencil" : "Pen");
    } else if (this.#playing) {
      if (id === "dismiss") cellAt(this.#own.chosen).focus(); // The button is about to go.
      this.#send({ do: id });
    }
  }

  #send(move) {
    setText("saving", move.do === "hint" ? "Thinking…" : "Saving…");
    this.#link.send({ ...move, cell: this.#own.chosen });
  }
}

function cageElements({ heading, combinations }) {
  const item = ({ digits, ruledOut }) =>
    ruledOut ? element("li", {}, element("s", {}, digits), element("span", { class: "unseen" }, ", ruled out")) : element("li", {}, digits);
  return [element("h2", {}, heading), element("ul", {}, ...combinations.map(item))];
}
