// The socket to a table. It calls back by itself after a sleep or a restart of the server.

import { socketTo } from "./api.js";

const FINAL = { 4401: "gone", 4409: "replaced" };
const LONGEST_WAIT = 3000;
// The server sends a picture every three seconds at least.
const UNANSWERED = 8000;
const GIVEN_UP = 20000;

export class Link {
  #socket = null;
  #awaited = new Map();
  #count = 0;
  #wait = 250;
  #timer = null;
  #ended = false;

  /** `onState` gets "offline", "gone" or "replaced". A picture means that all is well. */
  constructor(code, hello, { onPicture, onState }) {
    Object.assign(this, { code, hello, onPicture, onState });
    this.#open();
    // A phone that wakes up may hold a socket that looks open and is dead.
    document.addEventListener("visibilitychange", () => document.hidden || this.#open());
    addEventListener("online", () => this.#open());
  }

  /** The answer, or null if the table is out of reach. A tap is never kept for later (R15). */
  request(message) {
    if (this.#socket?.readyState !== WebSocket.OPEN) return Promise.resolve(null);
    const id = ++this.#count;
    this.#socket.send(JSON.stringify({ ...message, id }));
    return new Promise((resolve) => this.#awaited.set(id, resolve));
  }

  #open() {
    if (this.#ended) return;
    this.#drop();
    const socket = (this.#socket = socketTo(this.code, "socket"));
    this.#expect();
    socket.onopen = () => socket.send(JSON.stringify(this.hello));
    socket.onmessage = ({ data }) => this.#receive(JSON.parse(data));
    socket.onclose = ({ code }) => {
      this.#drop();
      this.#ended = code in FINAL;
      this.#timer = setTimeout(() => this.#open(), this.#wait);
      this.#wait = Math.min(LONGEST_WAIT, 2 * this.#wait);
      this.onState(FINAL[code] ?? "offline");
    };
  }

  #receive(message) {
    this.#wait = 250;
    this.#expect();
    if (message.type === "picture") return this.onPicture(message);
    this.#awaited.get(message.id)?.(message);
    this.#awaited.delete(message.id);
  }

  #expect() {
    clearTimeout(this.#timer);
    this.#timer = setTimeout(() => {
      this.onState("offline");
      this.#timer = setTimeout(() => this.#open(), GIVEN_UP - UNANSWERED);
    }, UNANSWERED);
  }

  #drop() {
    clearTimeout(this.#timer);
    if (this.#socket) {
      this.#socket.onclose = this.#socket.onmessage = null;
      this.#socket.close();
    }
    for (const resolve of this.#awaited.values()) resolve(null);
    this.#awaited.clear();
  }
}
