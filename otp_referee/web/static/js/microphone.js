// @ts-check
// This page's microphone. Its sound goes to the server only while it is the table's open one.

/** @import { TablePage } from "./table_page.js" */
import { socketTo } from "./api.js";
import { toast } from "./crier.js";
import { t } from "./words.js";

// Milliseconds.
const MUTE_AFTER = 3000;
const RETRY_AFTER = 2000;
// After any other close code, the server is out of reach for a while.
const FINAL = [1000, 4401];
const QUIETEST = -60; // decibels, at the foot of the meter

export class Microphone {
  /** @type {"off" | "starting" | "on"} */
  state = "off";
  /** Whether it gives nothing but zeros, as when the system has refused it to the browser. */
  isMute = false;
  /** @type {AudioContext | null} */
  #context = null;
  /** @type {MediaStream | null} */
  #stream = null;
  /** @type {WebSocket | null} */
  #socket = null;
  #retry = 0;

  /** @param {TablePage} at */
  constructor(at) {
    this.at = at;
    // A phone that is put away hears nothing, and the table's microphone should take over.
    document.addEventListener("visibilitychange", () => {
      if (!this.#stream || at.hosting) return;
      if (document.hidden) this.#hangUp();
      else this.#call();
    });
  }

  get isOpen() {
    return this.state === "on" && this.at.picture.game?.microphone === this.at.name;
  }

  async start() {
    if (this.#context) return;
    const context = (this.#context = new AudioContext());
    this.#become("starting");
    try {
      const stream = await navigator.mediaDevices.getUserMedia({ audio: { channelCount: 1 } });
      if (this.#context !== context) return stream.getTracks().forEach((track) => track.stop());
      this.#stream = stream;
      await context.audioWorklet.addModule("/static/js/pcm-worklet.js");
      if (this.#context === context) this.#listen(context, stream);
    } catch {
      if (this.#context === context) this.stop(t("microphone.denied"));
    }
  }

  /** @param {string} [why] */
  stop(why) {
    if (!this.#context) return;
    this.#stream?.getTracks().forEach((track) => track.stop());
    this.#context.close();
    this.#context = this.#stream = null;
    this.isMute = false;
    this.#hangUp();
    if (why) toast(why);
  }

  /**
   * @param {AudioContext} context
   * @param {MediaStream} stream
   */
  #listen(context, stream) {
    const [track] = stream.getTracks();
    const packer = new AudioWorkletNode(context, "pcm", { numberOfOutputs: 0 });
    const began = performance.now();
    let hasSounded = false;
    packer.port.onmessage = ({ data }) => {
      if (this.#context !== context) return;
      const peak = new Int16Array(data).reduce((most, each) => Math.max(most, Math.abs(each)), 0);
      showLevel(peak);
      hasSounded ||= peak > 0;
      const isMute = track.muted || (!hasSounded && performance.now() - began > MUTE_AFTER);
      if (isMute !== this.isMute) {
        this.isMute = isMute;
        this.at.draw();
      }
      // An empty message says that the microphone is still there, for when its turn comes.
      if (this.state === "on") this.#socket?.send(this.isOpen ? data : new ArrayBuffer(0));
    };
    track.onended = () => this.stop(t("microphone.stopped"));
    context.createMediaStreamSource(stream).connect(packer);
    this.#call();
  }

  #call() {
    this.#hangUp();
    this.#context?.resume();
    const socket = (this.#socket = socketTo(this.at.code, "microphone"));
    const hello = { token: this.at.token, rate: this.#context?.sampleRate };
    socket.onopen = () => socket.send(JSON.stringify(hello));
    socket.onmessage = ({ data }) => {
      const { type, message } = JSON.parse(data);
      if (type === "notice") toast(message);
      else this.#become("on");
    };
    socket.onclose = ({ code }) => {
      if (FINAL.includes(code)) return this.stop();
      this.#hangUp();
      this.#retry = setTimeout(() => this.#call(), RETRY_AFTER);
    };
  }

  #hangUp() {
    clearTimeout(this.#retry);
    if (this.#socket) {
      this.#socket.onclose = this.#socket.onmessage = null;
      this.#socket.close();
    }
    this.#socket = null;
    this.#become(this.#context ? "starting" : "off");
  }

  /** @param {Microphone["state"]} state */
  #become(state) {
    this.state = state;
    // A screen may stop the microphone while it is being drawn.
    queueMicrotask(() => this.at.draw());
  }
}

/** Many times a second, and so without drawing the page again. */
function showLevel(/** @type {number} */ peak) {
  const share = Math.max(0, 1 - (20 * Math.log10(peak / 32768)) / QUIETEST);
  const meter = /** @type {HTMLElement | null} */ (document.querySelector(".level"));
  meter?.style.setProperty("--level", share.toFixed(2));
}
