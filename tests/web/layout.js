// Everything wrong with the page's layout, in words: overlaps, things cut off, scrolling, small targets.
() => {
  const faults = [];
  // Chips and cards cross other things on their way, so only where they come to rest is measured.
  for (const animation of document.getAnimations()) {
    if (Number.isFinite(animation.effect.getComputedTiming().endTime)) animation.finish();
  }
  for (const node of document.querySelectorAll(".flying")) node.remove();
  const all = (selector) => [...document.querySelectorAll(selector)].filter((node) => node.checkVisibility({ visibilityProperty: true }));
  const name = (node) => `${node.id || node.getAttribute("class")} "${node.textContent.trim()}" ${node.closest("[data-spot]")?.dataset.spot ?? ""}`;
  const controls = all(".bar :is(.button, h1), .controls :is(button, a, input)");
  const things = [...all(".seat > :not(.hole), .card, .bet, .pot, .dealer, .verdict, .logo, .prompt, .log"), ...controls];
  // Within a seat, the cards, portrait and plate are layered on purpose. Its bubble must stay clear of them.
  const layered = (a, b) => a.closest(".seat") && a.closest(".seat") === b.closest(".seat") && ![a, b].some((node) => node.matches(".bubble"));

  things.forEach((node, index) => {
    const a = node.getBoundingClientRect();
    if (a.left < -0.5 || a.top < -0.5 || a.right > innerWidth + 0.5 || a.bottom > innerHeight + 0.5) faults.push(`${name(node)} is off screen`);
    for (const other of things.slice(index + 1)) {
      const b = other.getBoundingClientRect();
      const depth = Math.min(Math.min(a.right, b.right) - Math.max(a.left, b.left), Math.min(a.bottom, b.bottom) - Math.max(a.top, b.top));
      if (depth > 1 && !layered(node, other)) faults.push(`${name(node)} overlaps ${name(other)}`);
    }
  });
  for (const node of [...all(".name, .plate, .prompt"), ...controls]) {
    if (node.scrollWidth > node.clientWidth + 1) faults.push(`${name(node)} is cut off`);
  }
  for (const node of all(".controls :is(button, a, input)")) {
    if (node.getBoundingClientRect().height < 44) faults.push(`${name(node)} is under 44 px high`);
  }
  for (const page of [document.documentElement, document.querySelector(".play")]) {
    if (page.scrollWidth > innerWidth || page.scrollHeight > innerHeight) faults.push("the page scrolls");
  }
  return faults;
}
