// The tale as it grows, with its elements in colour.

import { h } from "../dom.js";
import { mayMend, sentenceSheet, taleSheet } from "../sheets/sentence.js";
import { t } from "../words.js";
import { emblem } from "./cards.js";

/** With `ask`, the elements of the open sentences are buttons. */
export function tale(at, ask) {
  const { game } = at;
  const passages = [];
  for (const sentence of game.tale) {
    if (passages.at(-1)?.[0].teller !== sentence.teller) passages.push([]);
    passages.at(-1).push(sentence);
  }
  const draft = game.draft?.length > 0 && h("span.draft", game.draft.map((piece) => element(piece)));
  if (draft && passages.at(-1)?.[0].teller !== game.teller) passages.push([]);
  const earlier = h("button.word.earlier", { onclick: () => taleSheet(at) }, t("tale.earlier"));
  const onkeydown = ({ key, target, currentTarget }) =>
    void (key === "Enter" && target === currentTarget && taleSheet(at));
  const ending = [game.closing && h("p.closing", game.closing), h("p.the-end", t("tale.the_end"))];
  // The scroll is laid out from its foot, so it follows the tale unless someone is reading back.
  return h(
    "section.tale",
    { "aria-label": t("tale.title"), tabindex: 0, onkeydown },
    h(
      "div",
      game.tale[0]?.index > 0 && earlier,
      !passages.length && h("p.blank", t("tale.blank", { name: game.teller })),
      passages.map((each) => passage(at, each, ask, each === passages.at(-1) && draft)),
      game.winner && ending,
    ),
  );
}

function passage(at, sentences, ask, draft) {
  const next = { index: (at.game.tale.at(-1)?.index ?? -1) + 1, teller: at.game.teller };
  const { index, teller } = sentences[0] ?? next;
  const told = sentences.map((sentence) =>
    h(
      sentence.aside ? "span.sentence.aside" : sentence.struck ? "del.sentence" : "span.sentence",
      {
        key: sentence.index,
        title: sentence.aside ? t("tale.aside") : null,
        "data-heard": sentence.heard,
        class: at.game.remarks.some((remark) => remark.sentence === sentence.index) && "doubted",
        "data-mendable": mayMend(at, sentence),
        onclick: mayMend(at, sentence) ? (event) => mend(at, sentence, event) : null,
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
    h("p", told, draft),
  );
}

function mend(at, sentence, { target }) {
  if (sentence.aside) return at.act("restore", { sentence: sentence.index });
  const text = sentence.pieces.map((piece) => piece.text).join("");
  if (!target.closest("button")) sentenceSheet(at, { ...sentence, text });
}

function element(piece, ask) {
  const { text, name: card, category, laid } = piece;
  if (!card) return text;
  const title = `${card} (${t(`category.${category}`)})`;
  const mark = h(
    "mark",
    { "data-category": category, class: laid && "laid", title },
    laid && emblem(piece),
    text,
  );
  return ask ? h("button.word", { onclick: () => ask(card) }, mark) : mark;
}
