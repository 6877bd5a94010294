// Turns the picture on screen into the next one. Shapes with the same key glide to their new places.
const GLIDE = 170; // milliseconds
const MOVING = new Set("d x y x1 x2 y1 y2 cx cy r width height transform stroke-width".split(" "));
const NUMBER = /(-?\d*\.?\d+(?:e[-+]?\d+)?)/;

export const isCalm = () => matchMedia("(prefers-reduced-motion: reduce)").matches;

export function morph(shown, next) {
  cancelAnimationFrame(shown.gliding);
  const moves = [];
  update(shown, next, isCalm() ? null : moves);
  const start = performance.now() - 16; // so that the very next paint shows a change
  const glide = () => {
    const time = Math.min((performance.now() - start) / GLIDE, 1);
    for (const move of moves) move(1 - (1 - time) ** 3);
    if (time < 1) shown.gliding = requestAnimationFrame(glide);
  };
  glide();
}

function update(shown, next, moves) {
  for (const name of shown.getAttributeNames()) {
    if (!next.hasAttribute(name)) shown.removeAttribute(name);
  }
  for (const { name, value } of next.attributes) {
    const now = shown.getAttribute(name);
    if (now === value) continue;
    const between = moves && now && MOVING.has(name) && blend(now, value);
    if (between) moves.push((share) => shown.setAttribute(name, between(share)));
    else shown.setAttribute(name, value);
  }
  if (shown.childElementCount || next.childElementCount) updateChildren(shown, next, moves);
  else if (shown.textContent !== next.textContent) shown.textContent = next.textContent;
}

function updateChildren(shown, next, moves) {
  const leaving = keyed(shown);
  const children = [...keyed(next)].map(([key, wanted]) => {
    const kept = leaving.get(key);
    leaving.delete(key);
    if (kept) update(kept, wanted, moves);
    else if (moves && wanted.tagName === "g") wanted.animate({ opacity: [0, 1] }, GLIDE);
    return kept ?? wanted;
  });
  for (const gone of leaving.values()) gone.remove();
  children.forEach((child, at) => {
    if (shown.children[at] !== child) shown.insertBefore(child, shown.children[at] ?? null);
  });
}

// Shapes without a key or a word go by their order.
function keyed(parent) {
  let others = 0;
  const keyOf = ({ dataset, tagName }) => `${tagName}:${dataset.key ?? dataset.word ?? ` ${others++}`}`;
  return new Map([...parent.children].map((child) => [keyOf(child), child]));
}

// Of two texts that differ only in their numbers, the text at any share of the way.
function blend(from, to) {
  const [a, b] = [from.split(NUMBER), to.split(NUMBER)];
  if (a.length !== b.length) return null;
  const part = (share, end, at) => (at % 2 ? (+a[at] + share * (end - a[at])).toFixed(2) : end);
  return (share) => (share < 1 ? b.map((end, at) => part(share, end, at)).join("") : to);
}
