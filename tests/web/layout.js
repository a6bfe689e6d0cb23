// Everything wrong with the layout of a page with a table, in words: overlaps, things cut off, scrolling, small words and targets.
() => {
  const faults = [];
  // Chips and cards cross other things on their way, so only where they come to rest is measured.
  for (const animation of document.getAnimations()) {
    if (Number.isFinite(animation.effect.getComputedTiming().endTime)) animation.finish();
  }
  for (const node of document.querySelectorAll(".flying")) node.remove();
  // The button comes to every seat in turn, so it is tried at them all.
  const dealer = document.querySelector(".dealer");
  const buttons = [...document.querySelectorAll(".seat")].map((seat) => {
    const copy = dealer.cloneNode(true);
    Object.assign(copy.dataset, seat.dataset);
    return copy;
  });
  dealer.replaceWith(...buttons);
  const all = (selector) => [...document.querySelectorAll(selector)].filter((node) => node.checkVisibility({ visibilityProperty: true }));
  const name = (node) => `${node.id || node.getAttribute("class") || node.localName} "${node.textContent.trim()}" ${node.closest("[data-spot]")?.dataset.spot ?? ""}`;
  const targets = all(".controls :is(button, a, input), :is(.steps, .steering) .button");
  const controls = [...all("main > header .button, :is(.play, .replayer) > header h1"), ...targets];
  const words = all(".prompt, .told, #said");
  const things = [...all(".seat > :not(.hole), .table .card, .bet, .pot, .dealer, .verdict, .logo, .log"), ...words, ...controls];
  // Within a seat, the cards, portrait and plate are layered on purpose. Its bubble must stay clear of them.
  const inOneSeat = (a, b) => a.closest(".seat") && a.closest(".seat") === b.closest(".seat") && ![a, b].some((node) => node.matches(".bubble"));
  const layered = (a, b) => inOneSeat(a, b) || (buttons.includes(a) && buttons.includes(b));

  const stage = document.querySelector(".stage").getBoundingClientRect();
  const screen = new DOMRect(0, 0, innerWidth, innerHeight);
  const within = (a, b) => a.left > b.left - 1 && a.top > b.top - 1 && a.right < b.right + 1 && a.bottom < b.bottom + 1;
  const boxes = things.map((node) => node.getBoundingClientRect());
  things.forEach((node, index) => {
    const a = boxes[index];
    if (!within(a, screen)) faults.push(`${name(node)} is off screen`);
    else if (node.closest(".stage") && !within(a, stage)) faults.push(`${name(node)} is off the stage`);
    for (let other = index + 1; other < things.length; other++) {
      const b = boxes[other];
      const depth = Math.min(Math.min(a.right, b.right) - Math.max(a.left, b.left), Math.min(a.bottom, b.bottom) - Math.max(a.top, b.top));
      if (depth > 1 && !layered(node, things[other])) faults.push(`${name(node)} overlaps ${name(things[other])}`);
    }
  });
  for (const node of [...all(".name, .plate, #figures, #stakes"), ...words, ...controls]) {
    if (node.scrollWidth > node.clientWidth + 1) faults.push(`${name(node)} is cut off`);
  }
  for (const node of all(".bar, .controls, .actions .button, .told")) {
    if (node.scrollHeight > node.clientHeight + 1) faults.push(`${name(node)} is cut short`);
  }
  for (const node of all(".name, .stack, .amount, .amount small")) {
    const scale = parseFloat(getComputedStyle(node.closest(".seat") ?? node).scale) || 1;
    if (parseFloat(getComputedStyle(node).fontSize) * scale < 11) faults.push(`${name(node)} is under 11 px high`);
  }
  for (const node of [...targets, ...all(".card[role=button]")]) {
    if (node.getBoundingClientRect().height < 44) faults.push(`${name(node)} is under 44 px high`);
  }
  // A thumb reaches the foot of an upright phone, and the lower right corner of one on its side.
  if (Math.min(innerWidth, innerHeight) < 500) {
    const reach = new DOMRect(innerWidth - 450, innerHeight - 120, 450, 120);
    for (const node of all(".actions .button")) if (!within(node.getBoundingClientRect(), reach)) faults.push(`${name(node)} is out of reach`);
  }
  for (const node of all(".hole .lit")) {
    const box = node.getBoundingClientRect();
    if (document.elementFromPoint(box.right - 3, box.top + 8)?.closest(".unlit")) faults.push(`an unused card lies over ${node.dataset.card}`);
  }
  const tools = all(".play > .bar .button").map((node) => node.getBoundingClientRect());
  if (tools.some((tool) => tool.top >= tools[0].bottom)) faults.push("the toolbar wraps");
  // The replayer's story and a puzzle's answers follow below the table.
  const page = document.documentElement;
  if (page.scrollWidth > innerWidth || (document.querySelector(".play, .demo") && page.scrollHeight > innerHeight)) faults.push("the page scrolls");
  buttons[0].before(dealer);
  for (const copy of buttons) copy.remove();
  return faults;
}
