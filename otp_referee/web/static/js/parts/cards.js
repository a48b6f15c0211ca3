// Cards. A category shows by its colour, its emblem and its name.

import { h, icon } from "../dom.js";
import { t } from "../words.js";

/** A button if it is given an `onclick`, whose `verb` a screen reader says first. */
export function card({ name, category, interrupt }, { look, verb, ...props } = {}) {
  const longestWord = Math.max(...name.split(/[\s-]/).map((word) => word.length));
  const wordy = longestWord > 9 || name.length > 18 ? "wordy" : "";
  return h(
    props.onclick ? "button.card" : "div.card",
    { class: [look, wordy].join(" ").trim(), "data-category": category, ...props },
    verb && h("span.unseen", verb),
    h("span.emblem", icon(category)),
    h("span.name", name),
    h("span.kind", t(`category.${category}`)),
    interrupt && h("span.seal", icon("interrupt"), h("span", t("hand.interrupt_card"))),
  );
}

export function chip({ name, category }, onclick) {
  const props = { key: name, type: "button", "data-category": category, onclick };
  return h("button.chip", props, icon(category), name);
}

export function lineOfCards({ line }) {
  const mounted = ({ parentNode }) => (parentNode.scrollLeft = parentNode.scrollWidth);
  const laid = (face, place) => h("li", { key: `${place} ${face.name}`, mounted }, card(face));
  return line.length
    ? h("ol.line", { "aria-label": t("tale.line"), tabindex: 0 }, line.map(laid))
    : h("p.line", t("tale.no_line"));
}
