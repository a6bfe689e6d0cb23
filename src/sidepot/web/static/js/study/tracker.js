// A choice in the filters shows at once under a pointer. On a phone they start folded, and the reports' tabs scroll.
import { moveByArrows } from "./arrows.js";

const filters = document.getElementById("filters");

document.querySelectorAll(".result-grid").forEach(moveByArrows);

if (filters) {
  const form = filters.querySelector("form");
  let byKeys = false; // arrow keys change a closed list at every step
  filters.open = !matchMedia("(max-width: 760px)").matches;
  const tab = document.querySelector(".report-tabs [aria-current]");
  if (tab) tab.parentNode.scrollLeft = tab.offsetLeft + (tab.offsetWidth - tab.parentNode.offsetWidth) / 2;
  form.addEventListener("keydown", () => (byKeys = true));
  form.addEventListener("pointerdown", () => (byKeys = false));
  form.addEventListener("change", () => byKeys || form.requestSubmit());
  form.addEventListener("formdata", ({ formData }) => {
    for (const [name, value] of [...formData]) if (!value) formData.delete(name);
  });
}
