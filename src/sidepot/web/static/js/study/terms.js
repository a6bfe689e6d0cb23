// A poker word explains itself on a press. One note serves every word on the page, wherever it came from.
import { element } from "../table/pieces.js";

const GAP = 8;
const note = Object.assign(element("div", "term-note"), { popover: "auto", role: "status" });

/** From the server's runs of a text, each with its word and meaning if it is a term. */
export function withTerms(passages) {
  return passages.map(({ text, word, meaning }) => {
    if (!word) return text;
    const term = Object.assign(element("span", "term", text), { role: "button", tabIndex: 0 });
    Object.assign(term.dataset, { word, meaning });
    return term;
  });
}

// A real button would let a line break between the word and its comma.
document.addEventListener("keydown", (event) => {
  if (!event.target.matches(".term") || !["Enter", " "].includes(event.key)) return;
  event.preventDefault();
  event.stopImmediatePropagation();
  event.target.click();
}, true);

document.addEventListener("click", ({ target }) => {
  const term = target.closest(".term");
  if (!term) return;
  // Inside an open sheet, so that the sheet stays open.
  (term.closest("[popover]") ?? document.body).append(note);
  note.showPopover();
  note.replaceChildren(element("strong", "", term.dataset.word), " ", term.dataset.meaning);
  const word = term.getBoundingClientRect();
  // Under the word's paragraph, so that it covers neither that nor its heading.
  const below = term.parentNode.getBoundingClientRect().bottom + GAP;
  note.style.top = `${below + note.offsetHeight < innerHeight ? below : Math.max(GAP, word.top - note.offsetHeight - GAP)}px`;
  note.style.left = `${Math.max(GAP, Math.min(word.left, document.documentElement.clientWidth - note.offsetWidth - GAP))}px`;
});
addEventListener("scroll", () => note.matches(":popover-open") && note.hidePopover(), true);
