// The end of a game: the winner, the storybook, and the next tale.

import { h, icon } from "../dom.js";
import { t } from "../words.js";
import { button, lineForm } from "./controls.js";

export function finale(at) {
  const { winner, book } = at.game;
  const won = winner === at.name ? t("finale.you_won") : t("finale.won", { name: winner });
  const submit = (title) => at.act("title", { title });
  return h(
    "section.finale",
    { mounted: () => at.microphone.stop() },
    h("h2", { tabindex: -1, mounted: (node) => node.focus() }, icon("character"), won),
    h(
      "div.buttons",
      h("a.button.main", { href: book, target: "_blank" }, icon("ending"), t("finale.book")),
      h("a.button", { href: book, download: t("finale.file") }, t("finale.save")),
    ),
    at.hosting &&
      !at.game.title &&
      lineForm({ label: t("finale.title"), action: t("kept.save"), maxlength: 100, submit }),
    at.hosting &&
      h(
        "div.buttons",
        button(t("finale.next"), () => at.act("deal"), { icon: "quill", look: "main" }),
        button(t("finale.change"), () => at.act("lobby")),
      ),
  );
}
