// Talks to the server, and says so when it has gone.
import { setText } from "./dom.js";

// ask returns the server's answer, or throws its refusal, which has no message if the
// server has gone. A body makes it a POST.
// The usual patience outlasts the server's own deadline.
export async function ask(path, body, { seconds = 45, keepalive = false } = {}) {
  let response, text;
  try {
    response = await fetch(path, {
      method: body === undefined ? "GET" : "POST",
      body: typeof body === "object" ? JSON.stringify(body) : body,
      referrerPolicy: "origin", // With "no-referrer", some browsers send no true Origin.
      signal: AbortSignal.timeout(seconds * 1000),
      keepalive,
    });
    text = await response.text();
  } catch {
    response = null;
  }
  const gone = !response || response.status === 403; // Another run on this port has another token.
  document.body.classList.toggle("gone", gone);
  setText("gone", gone ? "The server has gone. To go on, run “sudoku play -web” again, and open the address that it prints." : "");
  if (gone || !response.ok) throw new Error(gone ? "" : text);
  return JSON.parse(text);
}
