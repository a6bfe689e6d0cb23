// The page's line to the server.
const RETRY_MS = 1500;
const PATIENCE_MS = 30000;

export class Refusal extends Error {}

export class Dealer {
  /** `onLine(up)` hears when the connection drops and when it is back, and `onRestart()` that the server had crashed. */
  constructor(tableId, csrfToken, { onLine, onRestart }) {
    this.url = `/api/tables/${tableId}`;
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

  // Sending a move twice is safe: it names its version, so the repeat is answered 409 and we just look again.
  async #request(path, method, body) {
    for (;;) {
      let response, answer;
      try {
        const options = { method, headers: this.headers, body: JSON.stringify(body) };
        response = await fetch(`${this.url}${path}?display`, { ...options, signal: AbortSignal.timeout(PATIENCE_MS) });
        answer = await response.text();
      } catch {
        this.onLine(false);
        await new Promise((resolve) => setTimeout(resolve, RETRY_MS));
        continue;
      }
      this.onLine(true);
      if (response.headers.has("Sidepot-Restarted")) this.onRestart();
      if (response.ok) return JSON.parse(answer);
      if (response.status === 409) return this.look();
      if (response.status === 422) throw new Refusal(JSON.parse(answer).detail);
      if (response.status >= 500) throw new Refusal("the server hit a problem. Nothing is lost: please try again");
      throw new Refusal("this browser is no longer signed in to the table. Please reload the page");
    }
  }
}
