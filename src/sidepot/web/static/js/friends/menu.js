// The dialogs of a table with friends: the players and one's own choices, the host's tools, and the link.
import { element } from "../table/pieces.js";
import "./copy-link.js";

const $ = (id) => document.getElementById(id);
const STATUS = { waiting: "waiting for the blind", sitting_out: "sitting out", broke: "out of chips", watching: "watching", left: "left" };
const figure = new Intl.NumberFormat("en-US", { signDisplay: "exceptZero" });

export class Menu {
  #table = null;
  #listed = "";

  /** `send(command)` resolves to true if it went through. */
  constructor(send) {
    this.send = send;
    const presses = {
      "top-up": () => send({ do: "top_up" }),
      pause: () => send({ do: "pause", on: !this.#table.paused }).then(() => $("table-menu").close()),
      leave: () => this.#confirm("Leave the game?", "A hand that you are in is folded. You can sit down again with the same chips.", "Leave", { do: "leave" }),
      end: () => this.#confirm("End the game?", "Any hand in progress is played out, and then the sheet is final.", "End it", { do: "end" }),
      "open-invite": () => this.invite(),
      "menu-invite": () => this.invite(),
      "open-terms": () => this.#askTerms(),
    };
    for (const [id, press] of Object.entries(presses)) $(id).addEventListener("click", press);
    $("own-choices").onchange = ({ target: { name, checked } }) =>
      send(name === "sit_out" ? { do: name, on: checked } : { do: "prefer", [name]: checked });
    $("terms-form").onsubmit = ({ target }) =>
      send({ do: "change", ...Object.fromEntries([...new FormData(target)].map(([name, value]) => [name, Number(value)])) });
    $("invitation").onclick = ({ target }) => this.#onInvitation(target.closest("button"));
    this.#listBots();
  }

  draw(table) {
    this.#table = table;
    const { you, terms } = table;
    const me = table.members[you.id];
    const hosting = table.host === you.id && !table.last_hand;
    const { sit_out: sitOut, straddle, run_twice: runTwice } = $("own-choices").elements;
    $("own-seat").hidden = me.seat === null || table.game_over;
    sitOut.checked = me.status === "sitting_out";
    straddle.checked = you.straddle;
    runTwice.checked = you.run_twice;
    straddle.parentNode.hidden = !terms.straddles;
    runTwice.parentNode.hidden = !table.display.scene.board_cards;
    $("top-up").textContent = `${you.top_up_to ? "Topping up" : "Top up"} to ${terms.stack.toLocaleString("en-US")}`;
    $("top-up").disabled = Boolean(you.top_up_to) || (table.seats[table.seat] ?? me).stack >= terms.stack;
    $("hosts-tools").hidden = $("open-invite").hidden = !hosting;
    $("pause").textContent = table.paused ? "Resume" : "Pause";
    $("pause").disabled = !table.started;
    this.#list(table, hosting);
  }

  async invite() {
    $("table-menu").close();
    const response = await fetch($("invitation").dataset.url).catch(() => null);
    if (response?.ok) $("invitation").innerHTML = await response.text();
    else $("invitation").textContent = "The link can’t be fetched just now. Please try again.";
    if (!$("ask-invite").open) $("ask-invite").showModal();
  }

  askBot(seat) {
    $("bot-form").onsubmit = () => this.send({ do: "seat_bot", bot: $("bot").value, seat });
    $("ask-bot").showModal();
  }

  async #onInvitation(button) {
    if (button?.name === "invite" && (await this.send({ do: "invite", on: button.value === "on" }))) {
      this.invite();
    }
  }

  #list({ members, host, you }, hosting) {
    const key = JSON.stringify([members, host, hosting]);
    if (key === this.#listed) return;
    this.#listed = key;
    const present = members.filter((member) => !member.removed && (!member.bot || member.seat !== null));
    const rows = present.map((member) => {
      const notes = [member.id === host && "host", member.bot && "bot", STATUS[member.status], member.muted && "muted"];
      const won = member.stack - member.brought;
      const who = element("span", "who", element("bdi", "", member.name), " ", element("small", "", notes.filter(Boolean).join(", ")));
      const tools = element("span", "tools", ...(hosting && member.id !== you.id ? this.#toolsFor(member) : []));
      return element("li", "", who, element("b", won < 0 ? "down" : "up", member.brought ? figure.format(won) : ""), tools);
    });
    $("members").replaceChildren(...rows);
  }

  #toolsFor({ id: member, name, bot, muted }) {
    const tool = (words, onclick) => Object.assign(element("button", "button quiet", words), { onclick, ariaLabel: `${words}: ${name}` });
    const remove = { do: "remove", member };
    if (bot) return [tool("Remove", () => this.send(remove))];
    return [
      tool(muted ? "Unmute" : "Mute", () => this.send({ do: "mute", member, on: !muted })),
      tool("Make host", () => this.#confirm(`Make ${name} the host?`, "Only they can give the role back.", "Make host", { do: "hand_over", member })),
      tool("Remove", () => this.#confirm(`Remove ${name}?`, "To keep them from coming back under another name, replace the link too.", "Remove", remove)),
    ];
  }

  #confirm(question, consequence, verb, command) {
    $("confirm-title").textContent = question;
    $("confirm-words").textContent = consequence;
    $("confirm").textContent = verb;
    $("confirm").onclick = () => this.send(command).then(() => $("table-menu").close());
    $("ask-confirm").showModal();
  }

  #askTerms() {
    for (const field of $("terms-form").querySelectorAll("input")) field.value = this.#table.terms[field.name];
    $("table-menu").close();
    $("ask-terms").showModal();
  }

  #listBots() {
    const bots = JSON.parse($("opponents").textContent);
    const describe = () => ($("about-bot").textContent = bots.find(({ name }) => name === $("bot").value)?.description ?? "");
    $("bot").onchange = describe;
    describe();
  }
}
