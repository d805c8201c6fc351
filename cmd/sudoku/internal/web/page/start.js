// The start screen: a new puzzle, a pasted one, or a saved game.
import { byId, clockText, element } from "./dom.js";
import { ask } from "./server.js";

const order = byId("new");
let offers = []; // each kind, size and level that go together

export const addressOf = (name) => `#game=${encodeURIComponent(name)}`;

export function showStart(menu) {
  offers = menu.offers;
  showChoices();
  byId("saved").replaceChildren(...menu.saved.map(savedItem));
  byId("none-saved").hidden = menu.saved.length > 0;
  document.title = "Sudoku";
  byId("start").hidden = false;
}

function savedItem({ name, title, about, seconds, saved, fault }) {
  if (fault) return element("li", { class: "fault" }, fault);
  const when = new Date(saved).toLocaleString([], { dateStyle: "medium", timeStyle: "short" });
  return element("li", {}, element("a", { href: addressOf(name) },
    element("b", { dir: "auto" }, title), element("span", { class: "quiet" }, `${about} · ${clockText(seconds)}`), element("span", { class: "quiet" }, when)));
}

// showChoices offers the sizes that the chosen kind has, and the levels that those two have.
function showChoices() {
  let fitting = offers;
  for (const [field, usual, label] of [
    ["kind", "plain", (kind) => [element("img", { src: `samples/${kind}`, alt: "" }), kind]],
    ["size", "9", (size) => [`${size}×${size}`]],
    ["level", "easy", (level) => [level]],
  ]) {
    const values = [...new Set(fitting.map((offer) => String(offer[field])))];
    const chosen = [new FormData(order).get(field), usual, values.at(-1)].find((value) => values.includes(value));
    const box = byId(`${field}s`);
    if (box.dataset.values !== String(values)) { // Otherwise the buttons stay, and so does the focus.
      box.dataset.values = values;
      box.replaceChildren(...values.map((value) => element("label", {}, element("input", { type: "radio", name: field, value }), ...label(value))));
    }
    box.querySelectorAll("input")[values.indexOf(chosen)].checked = true;
    fitting = fitting.filter((offer) => String(offer[field]) === chosen);
  }
}

// onSubmit makes a form ask for a game and open it, or show why there is none.
function onSubmit(form, request) {
  const [button, fault] = [form.querySelector("button"), form.querySelector(".fault")];
  const label = button.textContent;
  form.onsubmit = async (event) => {
    event.preventDefault();
    if (button.ariaDisabled) return;
    [button.ariaDisabled, button.textContent, fault.textContent] = [true, "One moment…", ""];
    try {
      const { name } = await request();
      if (!byId("start").hidden) location.hash = addressOf(name); // unless another game was opened meanwhile
    } catch (error) {
      fault.textContent = error.message;
    }
    [button.ariaDisabled, button.textContent] = [null, label];
  };
}

order.onchange = showChoices;
onSubmit(order, () => {
  const { kind, size, level } = Object.fromEntries(new FormData(order));
  return ask("new", { kind, size: Number(size), level });
});
onSubmit(byId("paste"), () => ask("paste", byId("text").value));
