// One WebSocket to the server, which notices when it has silently died.

const PING_SECONDS = 5;
/** As much input as one message has. Even if each character is escaped, the server takes that. */
const PART_OF_INPUT = /.{1,8000}/gsu;

const PAGE_ID_KEY = "page";

/**
 * Return this page's id, by which the server ends its earlier app before it starts another.
 *
 * A reload keeps the id. It is stored only while the page is away, since a copy of a tab gets the
 * tab's storage, and two pages with one id would end each other's apps in turn.
 */
export function lastingPageId() {
  const newId = crypto.getRandomValues(new Uint32Array(4)).join("-");
  try {
    const id = sessionStorage.getItem(PAGE_ID_KEY) ?? newId;
    sessionStorage.removeItem(PAGE_ID_KEY);
    addEventListener("pagehide", () => sessionStorage.setItem(PAGE_ID_KEY, id));
    addEventListener("pageshow", () => sessionStorage.removeItem(PAGE_ID_KEY));
    return id;
  } catch {
    return newId; // The browser's settings forbid storage.
  }
}

export class Connection {
  #socket;
  #pingTimer;
  #awaitsAnswer = false;
  #finish;

  /**
   * Connect, with `query` in the address. `handlers` has a function for each kind of message, with
   * `open` for the start and `output` for the screen's bytes.
   */
  constructor(query, handlers) {
    /** Resolves when it is over: with the server's goodbye, or with null if it has broken. */
    this.ended = new Promise((resolve) => (this.#finish = resolve));
    const url = new URL(`ws?${new URLSearchParams(query)}`, location.href);
    url.protocol = url.protocol.replace("http", "ws");
    this.#socket = new WebSocket(url);
    this.#socket.binaryType = "arraybuffer";
    this.#socket.onopen = handlers.open;
    this.#socket.onclose = () => this.close();
    this.#socket.onmessage = ({ data }) => {
      this.#awaitsAnswer = false;
      const [kind, content] =
        typeof data === "string" ? JSON.parse(data) : ["output", new Uint8Array(data)];
      if (kind === "ended") this.close(content);
      else handlers[kind]?.(content);
    };
    this.#pingTimer = setInterval(() => this.#ping(), PING_SECONDS * 1000);
  }

  /** Send a message. While the connection is not open it is dropped, so that no move comes late. */
  send(kind, content) {
    if (this.#socket.readyState === WebSocket.OPEN) {
      this.#socket.send(JSON.stringify([kind, content]));
    }
  }

  sendInput(text) {
    for (const part of text.match(PART_OF_INPUT) ?? []) this.send("stdin", part);
  }

  /** Ask now whether the server is still there, as after a phone has slept. */
  check() {
    if (this.#socket.readyState !== WebSocket.OPEN) return;
    this.#awaitsAnswer = false;
    clearInterval(this.#pingTimer);
    this.#pingTimer = setInterval(() => this.#ping(), PING_SECONDS * 1000);
    this.#ping();
  }

  close(goodbye = null) {
    clearInterval(this.#pingTimer);
    this.#socket.onopen = this.#socket.onclose = this.#socket.onmessage = null;
    this.#socket.close();
    this.#finish(goodbye);
  }

  #ping() {
    if (this.#awaitsAnswer) this.close();
    this.#awaitsAnswer = true;
    this.send("ping", null);
  }
}
