// Cards. A category shows by its colour and its name.

import { h, icon } from "../dom.js";
import { capital, t } from "../words.js";
import { menu } from "./controls.js";

const CATEGORIES = ["character", "thing", "place", "aspect", "event"];

/** A button if it is given an `onclick`, whose `verb` a screen reader says first. */
export function card(face, { look, verb, ...props } = {}) {
  const { name, category, interrupt } = face;
  // The letters shrink until the longest word fits on a line.
  const mounted = (node) => node.style.setProperty("--widest", widestWord(name));
  return h(
    props.onclick ? "button.card" : "div.card",
    {
      class: [look, name.length > 18 && "wordy"].filter(Boolean).join(" "),
      "data-category": category,
      ...props,
    },
    verb && h("span.unseen", verb),
    h("span.emblem", emblem(face)),
    h("span.name", { key: name, mounted }, name),
    h("span.kind", t(`category.${category}`)),
    interrupt && h("span.seal", icon("interrupt"), h("span", t("hand.interrupt_card"))),
  );
}

/** In ems, a little on the wide side. */
function widestWord(name) {
  const width = (letter) =>
    /[mwœæ]/i.test(letter)
      ? 0.9
      : /\p{Lu}/u.test(letter)
        ? 0.7
        : /[fijlrt']/.test(letter)
          ? 0.38
          : 0.56;
  const words = name
    .split(/\s/)
    .map((word) => [...word].reduce((sum, each) => sum + width(each), 0));
  return Math.max(...words);
}

/** The card's own picture or, for want of one, its category's. */
export function emblem({ emoji, category }) {
  return emoji ? h("span.emoji", { "aria-hidden": "true" }, emoji) : icon(category);
}

export function chip(face, onclick, look = "") {
  const props = { key: face.name, class: look, "data-category": face.category, onclick };
  const mark = face.interrupt && [icon("interrupt"), h("span.unseen", t("hand.interrupt_card"))];
  return h(onclick ? "button.chip" : "span.chip", props, emblem(face), face.name, mark);
}

export function byCategory(faces, show) {
  return CATEGORIES.map((category) => {
    const chips = faces.filter((face) => face.category === category).map(show);
    const title = h("h3", capital(t(`category.${category}`)));
    return chips.length > 0 && h("section.chips", { key: category }, title, chips);
  });
}

/** The category and the Interrupt mark of a real card, to be corrected. */
export function cardKind(face, correct) {
  const categories = CATEGORIES.map((category) => [category, t(`category.${category}`)]);
  const onchange = ({ target }) => correct({ interrupt: target.checked });
  return h(
    "div.buttons",
    menu(t("box.category"), categories, face.category, (category) => correct({ category })),
    h(
      "label.tick",
      h("input", { type: "checkbox", checked: face.interrupt, onchange }),
      t("box.interrupt"),
    ),
  );
}

export function lineOfCards({ line }) {
  const mounted = ({ parentNode }) => (parentNode.scrollLeft = parentNode.scrollWidth);
  const laid = (face, place) => h("li", { key: `${place} ${face.name}`, mounted }, card(face));
  return line.length
    ? h("ol.line", { "aria-label": t("tale.line"), tabindex: 0 }, line.map(laid))
    : h("p.line", t("tale.no_line"));
}
