// @ts-check
// What the referee keeps from game to game: the cards of a real box, and the words it was taught.

/** @import { TablePage } from "../table_page.js" */
/** @import { Face, Lesson } from "../types.js" */
import { h } from "../dom.js";
import { cardKind, chip } from "../parts/cards.js";
import { button, choice, lineForm } from "../parts/controls.js";
import { t } from "../words.js";

/** @param {TablePage} at */
export function boxButton(at) {
  return button(boxTitle(at), () => boxSheet(at), { key: "box" });
}

/** @param {TablePage} at */
function boxTitle(at) {
  return t(at.picture.choices.cards === "box" ? "kept.box" : "kept.lessons");
}

/** @param {TablePage} at */
async function boxSheet(at) {
  /** @type {{cards: Face[], lessons: Lesson[]} | null} */
  const box = await at.act("box");
  if (!box) return;
  /** @param {Lesson} lesson */
  const lesson = ({ card, words, counts }) =>
    h(
      "li",
      { key: `${card} ${words}` },
      h("span", t(counts ? "lesson.counts" : "lesson.never", { words, card })),
      button(t("kept.forget"), () => change(at, "teach", { card, words })),
    );
  const chips = box.cards.map((face) => chip(face, () => cardSheet(at, face)));
  const body = [
    at.picture.choices.cards === "box" &&
      h("section.chips", h("h3", t(chips.length ? "kept.cards" : "kept.no_cards")), chips),
    h("h3", t(box.lessons.length ? "kept.words" : "kept.no_words")),
    h("ul.rows", box.lessons.map(lesson)),
  ];
  at.open(() => ({ title: boxTitle(at), body }));
}

/**
 * @param {TablePage} at
 * @param {Face} face
 */
function cardSheet(at, face) {
  const card = face.name;
  let counts = true;
  /** @param {string} name */
  const keep = (name) =>
    change(at, "keep", { card, name, category: face.category, interrupt: face.interrupt });
  /** @param {string} words */
  const teach = (words) => change(at, "teach", { card, words, counts });
  const sides = [
    [true, t("kept.always")],
    [false, t("kept.never")],
  ];
  at.open(() => ({
    title: card,
    body: [
      cardKind(face, (/** @type {Partial<Face>} */ kind) => Object.assign(face, kind)),
      lineForm({ label: t("kept.name"), action: t("kept.save"), initial: card, submit: keep }),
      h("hr"),
      choice(t("kept.word"), sides, counts, (/** @type {boolean} */ side) => (counts = side)),
      lineForm({ label: t("kept.wording"), action: t("lesson.agree"), submit: teach }),
      h("hr"),
      button(t("kept.forget_card", { card }), () => change(at, "forget", { card })),
    ],
  }));
}

/**
 * @param {TablePage} at
 * @param {string} kind
 * @param {object} fields
 */
async function change(at, kind, fields) {
  const done = await at.act(kind, fields);
  if (done) await boxSheet(at);
  return done;
}
