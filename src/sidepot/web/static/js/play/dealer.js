// The page's line to the server.
const RETRY_MS = 1500;
const PATIENCE_MS = 30000;
// No answer, a proxy that can't reach the room, or a room that is busy, or waits for its database or its disk.
const PASSING = [0, 429, 502, 503, 504];

export const sentence = (words) => `${words[0].toUpperCase()}${words.slice(1)}.`;

export const GONE = "This game has been deleted, perhaps in another tab.";

export class Refusal extends Error {}
export class Gone extends Refusal {}
/** This browser may not ask that, or no longer. */
export class Barred extends Refusal {}

export class Dealer {
  /** `onLine(trouble)` hears what holds a request up, and "" once it is through. `onRestart()` hears that the server had crashed. */
  constructor(url, csrfToken, { onLine, onRestart }) {
    this.url = url;
    this.headers = { "Content-Type": "application/json", "X-CSRFToken": csrfToken };
    Object.assign(this, { onLine, onRestart });
  }

  look() {
    return this.#request("", "GET");
  }

  act(version, move) {
    return this.#request("/actions", "POST", { version, ...move });
  }

  deal(version, bots) {
    return this.#request("/hands", "POST", { version, bots });
  }

  /** At a table with friends. */
  command(command) {
    return this.#request("/commands", "POST", command);
  }

  // Sending a move twice is safe: it names its version, so the repeat is answered 409 and we just look again.
  async #request(path, method, body) {
    for (;;) {
      const { status, answer } = await this.#once(path, method, body);
      if (PASSING.includes(status)) {
        this.onLine(answer?.detail && [429, 503].includes(status) ? sentence(answer.detail.split(":")[0]) : "Can’t reach the server.");
        await new Promise((resolve) => setTimeout(resolve, RETRY_MS));
        continue;
      }
      this.onLine("");
      if (status === 200) return answer;
      if (status === 409) return this.look();
      if (status >= 500) throw new Refusal("the server hit a problem. Nothing is lost: please try again");
      if (status === 404) throw new Gone(GONE);
      if (status === 401) throw new Barred("this browser is signed out. Sign in to go on with the game");
      if (status === 403 && answer?.detail && !/csrf/i.test(answer.detail)) throw new Barred(answer.detail);
      if (status === 403) throw new Barred("this browser has signed in or out since the page was opened. Please reload it");
      throw new Refusal(answer?.detail ?? "the server refused it");
    }
  }

  /** The status is 0 where no whole answer came from the room: a hotel's sign-in page is none. */
  async #once(path, method, body) {
    let response;
    try {
      const options = { method, headers: this.headers, body: JSON.stringify(body) };
      response = await fetch(`${this.url}${path}?display`, { ...options, signal: AbortSignal.timeout(PATIENCE_MS) });
      if (response.headers.has("Sidepot-Restarted")) this.onRestart();
      return { status: response.status, answer: await response.json() };
    } catch {
      return { status: !response || response.ok ? 0 : response.status };
    }
  }
}
