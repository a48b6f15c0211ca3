// @ts-check
// Mending the tale: any sentence can be corrected, struck or brought back.

/** @import { TablePage } from "../table_page.js" */
/** @import { Sentence } from "../types.js" */
import { h } from "../dom.js";
import { button, lineForm } from "../parts/controls.js";
import { t } from "../words.js";

/**
 * @param {TablePage} at
 * @param {{teller: string}} sentence
 */
export function mayMend(at, { teller }) {
  return at.hosting || teller === at.name;
}

/**
 * @param {TablePage} at
 * @param {Sentence} sentence
 */
export function sentenceSheet(at, { index, text, struck }) {
  const about = { sentence: index, seen: at.game.moment };
  const form = lineForm({
    label: t("mend.words"),
    action: t("mend.correct"),
    look: "tall",
    initial: text,
    maxlength: at.picture.longest,
    submit: (/** @type {string} */ words) => at.finish("correct", { ...about, text: words }),
  });
  const change = struck
    ? button(t("mend.restore"), () => at.finish("restore", about), { icon: "undo", look: "main" })
    : button(t("mend.strike"), () => at.finish("strike", about), { icon: "cross" });
  at.open(() => ({
    title: t("mend.title", { number: index + 1 }),
    body: [h("blockquote", text), !struck && form, change, h("p.note", t("mend.note"))],
  }));
}

/** @param {TablePage} at */
export async function taleSheet(at) {
  /** @type {{tale: Sentence[]} | null} */
  const whole = await at.act("tale");
  if (!whole) return;
  const rows = whole.tale.map((sentence) =>
    sentenceRow(sentence, mayMend(at, sentence) && (() => sentenceSheet(at, sentence))),
  );
  const book = h("a.button", { href: at.game.book, target: "_blank" }, t("finale.book"));
  at.open(() => ({ title: t("tale.title"), body: [h("div.sentences", rows), book] }));
}

/**
 * @param {Sentence} sentence
 * @param {(() => unknown) | false} onclick
 */
export function sentenceRow({ index, teller, text, struck }, onclick) {
  return h(
    "button.sentence-row",
    { key: index, type: "button", onclick: onclick || null, disabled: !onclick },
    h("small", `${index + 1}. ${teller}`),
    h(struck ? "del" : "span", text),
  );
}
