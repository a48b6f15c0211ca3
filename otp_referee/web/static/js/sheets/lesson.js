// @ts-check
// After a vote: whether the owl should remember it, and for which words.

/** @import { TablePage } from "../table_page.js" */
import { h } from "../dom.js";
import { button } from "../parts/controls.js";
import { t } from "../words.js";

/** @param {TablePage} at */
export function lessonSheet(at) {
  const { offer } = at.game;
  if (!offer) return;
  const { card, counts, text } = offer;
  const found = [...text.matchAll(/[\p{L}\p{M}\p{N}]+/gu)];
  const guessed = offer.words ? text.indexOf(offer.words) : -1;
  /** Where the chosen words start and end in the text. */
  let [start, end] = guessed < 0 ? [0, 0] : [guessed, guessed + offer.words.length];

  /** @param {RegExpExecArray} word */
  function pick({ index, 0: word }) {
    const chosen = start <= index && index < end;
    const onclick = () => {
      const alone = chosen || start === end;
      start = alone ? index : Math.min(start, index);
      end = alone ? index + word.length : Math.max(end, index + word.length);
      at.draw();
    };
    return h("button.pick", { key: index, onclick, "aria-pressed": String(chosen) }, word);
  }

  at.open(() => {
    const words = text.slice(start, end);
    const agree = () => at.finish("teach", { card, words, counts });
    const body = [
      h("p", t("lesson.pick")),
      h("div.picks", found.map(pick)),
      words && h("p.lesson", t(counts ? "lesson.counts" : "lesson.never", { words, card })),
      h(
        "div.buttons",
        button(t("lesson.agree"), agree, { look: "main", disabled: !words, key: "agree" }),
        button(t("lesson.decline"), () => at.close()),
      ),
    ];
    return { title: t("lesson.title"), body };
  });
}
