// A Link sends one game's moves and time to the server, and hands on what comes back.
// One request is under way at a time, so moves arrive in order, and only in their own game.
import { ask } from "./server.js";

const longestTick = 5000; // milliseconds. A longer gap means that the computer slept.
const mostMoves = 200; // in one request

export class Link {
  view = null; // the server's last picture of the game
  fault = null; // of the last request, or of the one that lost moves
  lost = 0; // moves that got no good answer, since the last that did
  #moves = [];
  #busy = false;
  #unsent = 0; // milliseconds played
  #inFlight = 0; // likewise
  #since = null; // when the clock was last read, if it runs

  // The listener has the methods changed(view) and settled().
  constructor(name, listener) {
    this.name = name;
    this.listener = listener;
  }

  get seconds() {
    this.#readClock();
    return this.view.seconds + (this.view.solved ? 0 : (this.#inFlight + this.#unsent) / 1000);
  }

  runClock(running) {
    if (running === (this.#since !== null)) return;
    this.#readClock();
    this.#since = running ? performance.now() : null;
    if (!running) this.sync();
  }

  #readClock() {
    if (this.#since === null) return;
    const now = performance.now();
    this.#unsent += Math.min(now - this.#since, longestTick);
    this.#since = now;
  }

  send(move) {
    this.#moves.push(move);
    this.sync();
  }

  // sync sends what waits, and fetches what another tab or the terminal has done.
  async sync() {
    if (this.#busy) return;
    this.#busy = true;
    do await this.#exchange();
    while (this.#moves.length);
    this.#busy = false;
    this.listener.settled();
  }

  // flush cannot wait its turn, since the page is closing.
  flush() {
    this.runClock(false);
    if (this.#moves.length || this.#unsent) this.#exchange();
  }

  async #exchange() {
    const moves = this.#moves.splice(0, mostMoves);
    this.#readClock();
    [this.#inFlight, this.#unsent] = [this.#unsent, 0];
    const request = { moves, played: Math.round(this.#inFlight), id: this.view?.id, seen: this.view?.version };
    try {
      const { seconds, changed } = await ask(`games/${encodeURIComponent(this.name)}`, request, { keepalive: true, seconds: moves.length ? undefined : 10 });
      if (moves.length) this.lost = 0;
      if (!this.lost) this.fault = null;
      this.#inFlight = 0;
      this.view = { ...(changed ?? this.view), seconds };
      if (changed) this.listener.changed(this.view);
    } catch (error) {
      this.fault = error;
      this.lost += moves.length + this.#moves.splice(0).length; // Later moves rest on these.
      this.#inFlight = 0;
    }
  }
}
