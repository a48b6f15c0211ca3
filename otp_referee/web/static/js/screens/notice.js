// A single leaf with a message and the way home.

import { h } from "../dom.js";
import { t } from "../words.js";

export function leaf(title, ...content) {
  return h(
    "main.leaf",
    h("img.mascot", { src: "/static/art/owl.svg", alt: "" }),
    h("h1", title),
    content,
  );
}

export function notice(message) {
  return leaf(
    t("title"),
    h("p", { role: "alert" }, message),
    h("a.button", { href: "/" }, t("back")),
  );
}
