// @ts-check
// A deck of the players' own, in the lobby: bringing it, and seeing what was read.

/** @import { TablePage } from "../table_page.js" */
/** @import { Face } from "../types.js" */
import { call } from "../api.js";
import { toast } from "../crier.js";
import { h, icon } from "../dom.js";
import { t } from "../words.js";
import { byCategory, chip } from "./cards.js";
import { button } from "./controls.js";

let pasted = "";

/** @param {TablePage} at */
export function ownDeck(at) {
  /** @param {{target: HTMLInputElement}} event */
  async function onchange({ target }) {
    const file = target.files?.[0];
    if (file) await send(at, file, file.name, () => null);
    target.value = "";
  }
  const { upload, choices } = at.picture;
  const template = { href: `/deck-template/${choices.lang}`, download: t("deck.template_file") };
  return h(
    "div.upload",
    h(
      "div.buttons",
      h("label.button", h("input.unseen", { type: "file", onchange }), icon("up"), t("deck.file")),
      button(t("deck.paste"), () => pasteSheet(at)),
      h("a", template, t("deck.template")),
    ),
    upload &&
      h(
        "div.buttons",
        h("small", t("deck.read", upload), " ", upload.notes.length > 0 && t("deck.guessed")),
        button(t("deck.see"), () => deckSheet(at)),
      ),
  );
}

/** Whether the deck can deal, which the host learns before anyone sits down. */
export function dealsTo(/** @type {TablePage} */ { picture }) {
  const { deals_to: most, deal_takes: takes, seats, choices } = picture;
  const short = most !== null && most < Math.max(2, seats.length);
  if (most === null || (!short && choices.cards !== "file")) return null;
  const fields = { most, players: Math.max(2, seats.length), cards: takes[0], endings: takes[1] };
  return h(
    "p.ruling.deals",
    { class: short ? "no" : "yes" },
    icon(short ? "cross" : "tick"),
    h("span", t(short ? "deck.too_small" : "deck.deals_to", fields)),
  );
}

/**
 * @param {TablePage} at
 * @param {Blob} body
 * @param {string} name
 * @param {() => unknown} retry What to show above the faults.
 */
async function send(at, body, name, retry) {
  const path = `/api/tables/${at.code}/deck?name=${encodeURIComponent(name)}`;
  try {
    await call("PUT", path, { body, token: at.token });
    at.close();
  } catch (thrown) {
    const error = /** @type {Error & {status?: number, faults?: string[]}} */ (thrown);
    if (!error.status) return toast(t("unsent"));
    const faults = (error.faults ?? [error.message]).map((fault) => h("li", fault));
    const list = h("ul.faults", { role: "alert" }, faults);
    at.open(() => ({ title: t("deck.faults", { name }), body: [list, retry()] }));
  }
}

/** @param {TablePage} at */
function pasteSheet(at) {
  /** @returns {unknown} */
  const form = () => [
    h("textarea", {
      rows: 10,
      "aria-label": t("deck.list"),
      placeholder: t("deck.example"),
      mounted: (/** @type {HTMLTextAreaElement} */ area) => (area.value = pasted),
      oninput: (/** @type {{target: HTMLTextAreaElement}} */ { target }) => (pasted = target.value),
    }),
    button(t("deck.take"), () => send(at, new Blob([pasted]), t("deck.list"), form), {
      look: "main",
    }),
  ];
  at.open(() => ({ title: t("deck.paste"), body: form() }));
}

/** @param {TablePage} at */
async function deckSheet(at) {
  /** @type {{cards: Face[], endings: string[]} | null} */
  const deck = await at.act("deck");
  const { upload } = at.picture;
  if (!deck || !upload) return;
  /** @param {string} text */
  const item = (text) => h("li", text);
  const body = [
    upload.notes.length > 0 && h("ul.notes", upload.notes.map(item)),
    byCategory(deck.cards, (/** @type {Face} */ face) => chip(face)),
    h("h3", t("deck.endings", { count: deck.endings.length })),
    h("ul.notes", deck.endings.map(item)),
  ];
  at.open(() => ({ title: upload.name, body }));
}
