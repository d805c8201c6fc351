// Shows the screen that the address names, and passes the browser's events to it.
import { byId, setText } from "./dom.js";
import { Game } from "./game.js";
import { ask } from "./server.js";
import { addressOf, showStart } from "./start.js";

let game = null;
let refusal = ""; // why the last game did not open

async function route() {
  const hash = location.hash;
  const name = new URLSearchParams(hash.slice(1)).get("game");
  game?.close();
  game = null;
  byId("start").hidden = byId("game").hidden = byId("back").hidden = true;
  byId("games").hidden = !name;
  if (name) {
    byId("back").href = addressOf(name);
    game = new Game(name, (why) => {
      refusal = why;
      byId("back").removeAttribute("href");
      location.replace("#start");
    });
    return;
  }
  const menu = await ask("menu").catch(() => null); // The poll tries again.
  if (!menu || hash !== location.hash) return;
  if (!hash && menu.first) return location.replace(addressOf(menu.first));
  showStart(menu);
  setText("unopened", refusal);
  refusal = "";
  byId("back").hidden = !byId("back").href;
  document.querySelector("#start h1").focus();
}

// poll notices another player's moves, and that the server has gone or is back.
async function poll() {
  if (game) game.sync();
  else if (document.body.classList.contains("gone") && byId("start").hidden) await route();
  else await ask("alive", undefined, { seconds: 10 }).catch(() => {}); // ask shows it
  setTimeout(poll, 1000);
}

// The theme follows the system until the switch is used. A cookie outlasts the port, as storage would not.
const systemIsDark = matchMedia("(prefers-color-scheme: dark)");
function showTheme(theme = document.cookie.match(/\bsudoku-theme=(light|dark)/)?.[1] ?? (systemIsDark.matches ? "dark" : "light")) {
  document.documentElement.dataset.theme = theme;
  byId("theme").ariaPressed = theme === "dark";
}
byId("theme").onclick = () => {
  const dark = document.documentElement.dataset.theme !== "dark";
  const age = dark === systemIsDark.matches ? 0 : 365 * 24 * 3600;
  document.cookie = `sudoku-theme=${dark ? "dark" : "light"}; path=/; max-age=${age}; samesite=strict`;
  showTheme(dark ? "dark" : "light");
};
systemIsDark.onchange = () => showTheme();

addEventListener("hashchange", route);
addEventListener("keydown", (event) => game?.key(event));
addEventListener("pagehide", () => game?.flush());
document.addEventListener("visibilitychange", () => game?.tick());
setInterval(() => game?.tick(), 200);
setTimeout(poll, 1000);
showTheme();
route();
