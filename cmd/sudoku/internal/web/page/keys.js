// Turns keys into the game's actions.

const secondKeyWithin = 1000; // milliseconds, for the 2 of 12
const arrows = { ArrowUp: [-1, 0], ArrowDown: [1, 0], ArrowLeft: [0, -1], ArrowRight: [0, 1] };

export class Keys {
  #names; // the digit that each text stands for
  #typed = ""; // the start of a longer name
  #swapped = false;
  #timer;

  // The actions are write(digit, swapped), step(down, right), press(id) and showTyped(text).
  constructor(symbols, actions) {
    this.actions = actions;
    // Numbers stand in for symbols that are none, since a keyboard may lack those.
    const numbers = symbols.some((s) => /\d/.test(s)) ? [] : symbols.map((_, i) => String(i + 1));
    const lists = [numbers, symbols.map((s) => s.toLowerCase()), symbols.map((s) => s.toUpperCase()), symbols];
    this.#names = new Map(lists.flatMap((list) => list.map((name, i) => [name, i + 1])));
  }

  // handle reports whether the key was the game's.
  handle(event) {
    const { key, code, shiftKey } = event;
    if (["Shift", "Control", "Alt", "Meta"].includes(key)) return false;
    if (event.ctrlKey || event.metaKey) return this.#press({ z: shiftKey ? "redo" : "undo", y: "redo" }[key.toLowerCase()]);
    // On a Mac, Alt turns a letter into another sign.
    if (event.altKey) return this.#shortcut(/^[a-z]$/i.test(key) ? key : code.replace("Key", ""));
    // Shift turns a number into a sign, unless the keyboard needs it for numbers.
    const shifted = shiftKey && !/^[\p{L}\d]$/u.test(key) && code.match(/^Digit(\d)$/)?.[1];
    if (this.#type(shifted || key, Boolean(shifted))) return true;

    this.finish();
    if (key in arrows) {
      this.actions.step(...arrows[key]);
      return true;
    }
    const erases = ["Backspace", "Delete", "0"].includes(key) || (key === " " && event.target.role === "gridcell");
    if (erases || key === "Escape") return this.#press(erases ? "erase" : "dismiss");
    return this.#shortcut(key);
  }

  // finish writes a digit that is waiting for a second key.
  finish() {
    const digit = this.#names.get(this.#typed);
    clearTimeout(this.#timer);
    this.actions.showTyped((this.#typed = ""));
    if (digit) this.actions.write(digit, this.#swapped);
  }

  #type(key, swapped) {
    const startingWith = (text) => [...this.#names.keys()].filter((name) => name.startsWith(text));
    if (!startingWith(this.#typed + key).length) this.finish();
    const text = this.#typed + key;
    if (!startingWith(text).length) return false;
    [this.#typed, this.#swapped] = [text, swapped];
    if (startingWith(text).every((name) => name === text)) {
      this.finish();
    } else {
      this.actions.showTyped(text);
      this.#timer = setTimeout(() => this.finish(), secondKeyWithin);
    }
    return true;
  }

  #shortcut(letter) {
    return this.#press([...document.querySelectorAll("[data-key]")].find((button) => button.dataset.key === letter.toLowerCase())?.id);
  }

  #press(id) {
    if (id) this.actions.press(id);
    return Boolean(id);
  }
}
