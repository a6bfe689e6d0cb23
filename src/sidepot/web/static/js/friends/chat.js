// The table's talk, and the dealer's news among it.
import { showNews } from "../play/news.js";
import { element } from "../table/pieces.js";

const $ = (id) => document.getElementById(id);

export class Chat {
  #told = null; // the numbers of the lines that are drawn
  #drawn = "";

  /** `send(command)` resolves to true if it went through. */
  constructor(send) {
    $("chat-form").onsubmit = async (event) => {
      event.preventDefault();
      const text = $("chat-line").value.trim();
      $("chat-line").value = "";
      if (text && !(await send({ do: "say", text }))) $("chat-line").value ||= text;
    };
    $("show-log").addEventListener("click", () => $("show-log").classList.remove("unread"));
    new ResizeObserver(() => this.#showNewest()).observe($("chat-lines"));
  }

  /** While a hand is `beingShown`, the dealer's news of a player waits, since it would give away who wins. */
  draw({ chat: lines, members, you }, beingShown = false) {
    const spoils = ({ number, member, text }) => member === null && !this.#told?.has(number) && members.some(({ name }) => text.includes(name));
    const chat = lines.filter((line) => !(beingShown && spoils(line)));
    const { muted } = members[you.id];
    Object.assign($("chat-line"), { disabled: muted, placeholder: muted ? "The host has muted you" : "Say something" });
    const numbers = chat.map((line) => line.number).join();
    if (numbers === this.#drawn && this.#told) return;
    this.#drawn = numbers;
    const spoken = ({ member, text }) => element("li", "", element("b", "", element("bdi", "", members[member].name)), " ", element("bdi", "", text));
    $("chat-lines").replaceChildren(...chat.map((line) => (line.member === null ? element("li", "dealers", line.text) : spoken(line))));
    this.#showNewest();
    if (this.#told) this.#tell(chat.filter((line) => !this.#told.has(line.number) && line.member !== you.id), members);
    this.#told = new Set(chat.map((line) => line.number));
  }

  // The dealer's news always shows over the table, and the talk does where the chat is folded away.
  #tell(lines, members) {
    const foldedAway = !$("chat-lines").offsetParent;
    const said = (line) => (line.member === null ? line.text : `${members[line.member].name}: ${line.text}`);
    const shown = lines.filter((line) => foldedAway || line.member === null);
    if (shown.length) showNews(shown.slice(-2).map(said));
    $("announcer").append(...lines.filter((line) => !shown.includes(line)).map((line) => element("p", "", said(line))));
    if (shown.some((line) => line.member !== null)) $("show-log").classList.add("unread");
  }

  #showNewest() {
    $("chat-lines").scrollTop = $("chat-lines").scrollHeight;
  }
}
