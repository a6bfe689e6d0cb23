// Marking cards for the draw, on the viewer's own cards at the table.
export class Discards {
  #nodes = [];

  /** `onChange(count)` hears how many are marked. */
  constructor(onChange) {
    this.onChange = onChange;
  }

  get cards() {
    return this.#nodes.filter((node) => node.ariaPressed === "true").map((node) => node.dataset.card);
  }

  open() {
    this.#nodes = [...document.querySelectorAll(".seat.mine .hole .card")];
    this.#nodes.forEach((node, index) => {
      Object.assign(node, { role: "button", tabIndex: 0, ariaPressed: "false", ariaKeyShortcuts: index + 1 });
      node.onclick = () => this.toggle(index);
      node.onkeydown = (event) => [" ", "Enter"].includes(event.key) && this.toggle(index);
    });
    this.onChange(0);
  }

  close() {
    for (const node of this.#nodes.splice(0)) {
      Object.assign(node, { role: "img", ariaPressed: null, ariaKeyShortcuts: null, onclick: null, onkeydown: null });
      node.removeAttribute("tabindex");
    }
  }

  toggle(index) {
    const node = this.#nodes[index];
    if (!node) return;
    const marked = node.ariaPressed !== "true";
    node.ariaPressed = marked;
    // A number key moves no focus, so a screen reader would hear nothing of it.
    document.getElementById("announcer").append(Object.assign(document.createElement("p"), { textContent: `${marked ? "Throw" : "Keep"} the ${node.ariaLabel}` }));
    this.onChange(this.cards.length);
  }
}
