// @ts-check
// Which earlier sentence a challenger has in mind, out of the whole tale.

/** @import { TablePage } from "../table_page.js" */
/** @import { Sentence } from "../types.js" */
import { h } from "../dom.js";
import { button } from "../parts/controls.js";
import { t } from "../words.js";
import { sentenceRow } from "./sentence.js";

/**
 * @param {TablePage} at
 * @param {(against?: number) => unknown} challenge
 * @param {() => boolean} isOpen Whether the challenge can still be made.
 */
export async function contradictionSheet(at, challenge, isOpen) {
  /** @type {unknown} */
  let body = h("p.status", { role: "status" }, t("owl.thinking"));
  at.open(() => isOpen() && { title: t("challenge.which"), body });
  /** @type {{tale: Sentence[], guess: number | null} | null} */
  const asked = await at.act("contradiction");
  if (!asked) return at.close();
  const earlier = asked.tale.filter(({ struck }) => !struck).slice(0, -1);
  const guess = earlier.find(({ index }) => index === asked.guess);
  /** @param {Sentence} sentence */
  const row = (sentence) => sentenceRow(sentence, () => challenge(sentence.index));
  body = [
    guess && [h("h3", t("challenge.guess")), h("div.guess", row(guess))],
    earlier.length > 0 && [h("h3", t("challenge.whole")), h("div.sentences", earlier.map(row))],
    button(t("challenge.unsure"), () => challenge()),
  ];
  at.draw();
}
