// The socket that brings each change of the table. It finds its own way back after a drop, or a phone's sleep.
const FIRST_RETRY_MS = 500;
const LAST_RETRY_MS = 3000;
const PING_MS = 15000;
const PING_GAP_MS = 2000; // the room closes a socket that pings too often
const PONG_MS = 4000;
const CONNECT_MS = 10000;

export class Line {
  #socket = null;
  #retry = FIRST_RETRY_MS;
  #silence = null;
  #pinged = 0;

  /** `onTable(table, fresh)` hears each table. `catchUp()` asks for it the plain way, and resolves to false if that is refused. */
  constructor(tableId, { onTable, catchUp }) {
    this.url = `${location.origin.replace("http", "ws")}/api/tables/${tableId}/live?display`;
    Object.assign(this, { onTable, catchUp });
    this.#connect();
    setInterval(() => this.#ping(), PING_MS);
    document.addEventListener("visibilitychange", () => document.hidden || this.#ping());
    for (const change of ["online", "offline"]) addEventListener(change, () => this.#ping());
  }

  #connect() {
    let fresh = true;
    this.#socket = new WebSocket(this.url);
    this.#socket.onclose = () => this.#lost();
    this.#socket.onmessage = ({ data }) => {
      clearTimeout(this.#silence);
      this.#silence = null;
      this.#retry = FIRST_RETRY_MS;
      if (data === "pong") return;
      this.onTable(JSON.parse(data), fresh);
      fresh = false;
    };
    this.#expectWord(CONNECT_MS);
  }

  // A connection that died while the phone slept still looks open.
  #ping() {
    if (!this.#socket || this.#silence || Date.now() - this.#pinged < PING_GAP_MS) return;
    this.#pinged = Date.now();
    this.#socket.send("ping");
    this.#expectWord(PONG_MS);
  }

  #expectWord(milliseconds) {
    this.#silence = setTimeout(() => this.#lost(), milliseconds);
  }

  // A failed handshake doesn't say why. Asking does, and keeps the game going behind a proxy that passes no sockets.
  async #lost() {
    clearTimeout(this.#silence);
    this.#socket.onclose = this.#socket.onmessage = null;
    this.#socket.close();
    this.#socket = this.#silence = null;
    if (!(await this.catchUp())) return;
    setTimeout(() => this.#connect(), this.#retry);
    this.#retry = Math.min(2 * this.#retry, LAST_RETRY_MS);
  }
}
