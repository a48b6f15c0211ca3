// @ts-check
// What the shelf and the class have in common: they are for whoever runs the server.

import { call } from "./api.js";
import { complain } from "./crier.js";
import { draw, h } from "./dom.js";
import { keys } from "./keys.js";
import { button } from "./parts/controls.js";
import { notice } from "./screens/notice.js";
import { t } from "./words.js";

const REFRESH = 2000;

/** @template Shown */
export class HostPage {
  /** The row that is asking a question, and which question. */
  asking = "";
  /** @type {Shown | undefined} */
  #shown;
  #offline = false;

  /**
   * @param {"shelf" | "class"} place
   * @param {(page: HostPage<Shown>, shown: Shown) => unknown} describe
   */
  constructor(place, describe) {
    this.place = place;
    this.describe = describe;
    this.#watch();
  }

  /**
   * The answer or, once the refusal has been shown, null.
   * @param {string} method
   * @param {string} path
   * @param {object} [body]
   * @returns {Promise<any>}
   */
  async act(method, path, body) {
    const answer = await call(method, path, { body, token: key() }).catch(complain);
    if (answer) this.asking = "";
    await this.#load();
    return answer ?? null;
  }

  /** @param {string} question */
  ask(question) {
    this.asking = question;
    this.#draw();
  }

  /**
   * In the place of a row's buttons.
   * @param {string} question
   * @param {() => unknown} agree
   */
  confirmation(question, agree) {
    const buttons = [
      button(t("yes"), agree, { look: "nay" }),
      button(t("no"), () => this.ask(""), { key: "no", mounted: focus }),
    ];
    return h("div.buttons.sure", h("b", question), buttons);
  }

  async #watch() {
    if (await this.#load()) setTimeout(() => this.#watch(), REFRESH);
  }

  /** Whether it is worth asking again. */
  async #load() {
    try {
      this.#shown = await call("GET", `/api/${this.place}`, { token: key() });
      this.#offline = false;
    } catch (thrown) {
      const error = /** @type {Error & {status?: number}} */ (thrown);
      this.#offline = true;
      if (error.status === 403) {
        draw(document.getElementById("app"), notice(error.message));
        return false;
      }
    }
    this.#draw();
    return true;
  }

  #draw() {
    const other = this.place === "shelf" ? "class" : "shelf";
    const ways = [
      h("a", { href: "/" }, t("back")),
      h("a", { href: `/${other}` }, t(`${other}.title`)),
    ];
    draw(document.getElementById("app"), [
      h(
        "main.leaf.broad",
        h("h1", t(`${this.place}.title`)),
        this.#shown && this.describe(this, this.#shown),
        h("nav.buttons", ways),
      ),
      this.#offline && h("p.banner", { role: "status" }, t("offline")),
    ]);
  }
}

/** Make this browser a table's screen, and go there. */
export function goToTable(/** @type {{code: string, token: string} | null} */ table) {
  if (!table) return;
  keys.keep(table.code, "", table.token);
  location.assign(`/table/${table.code}`);
}

/** A storybook has no script of its own, so the page that opens it has it printed. */
export function printBook(/** @type {string} */ address) {
  const book = window.open(address);
  book?.addEventListener("load", () => book.print());
}

function key() {
  return sessionStorage.getItem("key");
}

/** @param {HTMLElement} node */
function focus(node) {
  node.focus();
}
