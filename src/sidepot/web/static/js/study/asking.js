// Talking to the server. A reply is `{value}`, `{refusal}` or `{failure}`: only a failure is worth trying again.
const SLOW = 3000;
const PAUSE = 700;
const REMEMBERED = 60;

export async function post(url, body) {
  const headers = { "X-CSRFToken": document.querySelector("[name=csrfmiddlewaretoken]").value };
  try {
    const response = await fetch(url, { method: "POST", headers, body: new URLSearchParams(body) });
    if (response.ok) return { value: await response.json() };
    if (response.status === 422) return { refusal: sentence((await response.json()).detail) };
    return { busy: response.status === 429, failure: "The server couldn’t answer. If this goes on, reload the page." };
  } catch {
    return { failure: "Can’t reach the server. Is sidepot still running?" };
  }
}

const sentence = (text) => `${text[0].toUpperCase()}${text.slice(1)}.`;

/** Keeps one question at the server at a time, and reports only on the newest. */
export class Asker {
  #url;
  #report;
  #wanted = null;
  #running = false;
  #answers = new Map();

  /** `report` gets a reply, or `{waiting}` with "working", "slow" or "busy". */
  constructor(url, report) {
    this.#url = url;
    this.#report = report;
  }

  cancel() {
    this.#wanted = null;
  }

  ask(query) {
    const known = this.#answers.get(query);
    this.#wanted = known ? null : query;
    this.#report(known ?? { waiting: "working" });
    if (!this.#running) this.#run();
  }

  async #run() {
    this.#running = true;
    while (this.#wanted !== null) {
      const query = this.#wanted;
      const timer = setInterval(() => this.#wanted && this.#report({ waiting: "slow" }), SLOW);
      const reply = await post(this.#url, query);
      clearInterval(timer);
      if (reply.value) this.#answers.set(query, reply);
      if (this.#answers.size > REMEMBERED) this.#answers.delete(this.#answers.keys().next().value);
      if (query !== this.#wanted) continue;
      if (!reply.busy) this.#wanted = null;
      this.#report(reply.busy ? { waiting: "busy" } : reply);
      if (reply.busy) await new Promise((resume) => setTimeout(resume, PAUSE));
    }
    this.#running = false;
  }
}
