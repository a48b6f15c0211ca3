// The tale as it grows, with its elements in colour.

import { h, icon } from "../dom.js";
import { t } from "../words.js";

/** With `ask`, the elements of the open sentences are buttons. */
export function tale(game, ask) {
  const passages = [];
  for (const sentence of game.tale) {
    if (passages.at(-1)?.[0].teller !== sentence.teller) passages.push([]);
    passages.at(-1).push(sentence);
  }
  const earlier = h("a.earlier", { href: game.book, target: "_blank" }, t("tale.earlier"));
  const ending = [h("p.closing", game.closing), h("p.the-end", t("tale.the_end"))];
  // The scroll is laid out from its foot, so it follows the tale unless someone is reading back.
  return h(
    "section.tale",
    { "aria-label": t("tale.title"), tabindex: 0 },
    h(
      "div",
      game.tale[0]?.index > 0 && earlier,
      !game.tale.length && h("p.blank", t("tale.blank", { name: game.teller })),
      passages.map((sentences) => passage(sentences, ask)),
      game.winner && ending,
    ),
  );
}

function passage(sentences, ask) {
  const [{ index, teller }] = sentences;
  const told = sentences.map((sentence) =>
    h(
      sentence.struck ? "del.sentence" : "span.sentence",
      {
        key: sentence.index,
        "data-heard": sentence.heard,
        class: sentence.remarks[0] && "doubted",
      },
      h("sup", { "aria-hidden": "true" }, sentence.index + 1),
      sentence.pieces.map((piece) => element(piece, sentence.open && ask)),
      " ",
    ),
  );
  return h(
    "div.passage",
    { key: index, class: !index && "first" },
    h("cite", teller),
    h("p", told),
  );
}

function element({ text, card, category, laid }, ask) {
  if (!card) return text;
  const title = `${card} (${t(`category.${category}`)})`;
  const mark = h(
    "mark",
    { "data-category": category, class: laid && "laid", title },
    laid && icon(category),
    text,
  );
  return ask ? h("button.word", { onclick: () => ask(card) }, mark) : mark;
}
