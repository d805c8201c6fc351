// Small helpers. Text reaches the page only as text nodes.

export const byId = (id) => document.getElementById(id);

export const element = (tag, ...parts) => filled(document.createElement(tag), ...parts);
export const drawn = (tag, ...parts) => filled(document.createElementNS("http://www.w3.org/2000/svg", tag), ...parts);

function filled(made, attributes = {}, ...children) {
  for (const [name, value] of Object.entries(attributes)) made.setAttribute(name, value);
  made.append(...children);
  return made;
}

// setText leaves equal text alone, so that a screen reader does not repeat it.
export function setText(id, text) {
  if (byId(id).textContent !== text) byId(id).textContent = text;
}

// clockText gives "4:07" or "1:04:07".
export function clockText(seconds) {
  const [h, m, s] = [seconds / 3600, (seconds / 60) % 60, seconds % 60].map(Math.floor);
  const two = (n) => String(n).padStart(2, "0");
  return h ? `${h}:${two(m)}:${two(s)}` : `${m}:${two(s)}`;
}

export const plural = (n, noun) => `${n} ${noun}${n === 1 ? "" : "s"}`;
