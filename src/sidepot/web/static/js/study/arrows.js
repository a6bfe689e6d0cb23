// A block of many buttons or links is one stop for the Tab key, and the arrow keys move about in it.
const STEPS = { ArrowLeft: [-1, 0], ArrowRight: [1, 0], ArrowUp: [0, -1], ArrowDown: [0, 1] };

/** Gives a function to call whenever buttons have been enabled or disabled. */
export function moveByArrows(root) {
  const items = [...root.querySelectorAll("a, button")];
  const usable = () => items.filter((item) => !item.disabled);
  const stopAt = (chosen) => items.forEach((item) => (item.tabIndex = item === chosen ? 0 : -1));
  const settle = () => stopAt(usable().find((item) => item.tabIndex === 0) ?? usable()[0]);

  root.addEventListener("focusin", ({ target }) => stopAt(target));
  root.addEventListener("keydown", (event) => {
    if (!(event.key in STEPS) || event.altKey || event.ctrlKey || event.metaKey) return;
    event.preventDefault();
    nearest(event.target, usable(), STEPS[event.key])?.focus();
  });
  settle();
  return settle;
}

/** By where they are drawn, since rows wrap on a narrow screen. One in the same line comes before any other. */
function nearest(from, items, [across, down]) {
  const start = from.getBoundingClientRect();
  const ways = items.map((item) => {
    const box = item.getBoundingClientRect();
    const [x, y] = [Math.round((box.x - start.x) / start.width), Math.round((box.y - start.y) / start.height)];
    return { item, ahead: x * across + y * down, aside: Math.abs(x * down + y * across) };
  });
  return ways.filter(({ ahead }) => ahead > 0).sort((a, b) => a.aside - b.aside || a.ahead - b.ahead)[0]?.item;
}
