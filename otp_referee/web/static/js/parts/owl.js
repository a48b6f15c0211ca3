// The referee's corner: the latest move, the ruling on it, and any challenge that it would raise.

import { h, icon } from "../dom.js";
import { capital, t } from "../words.js";
import { button } from "./controls.js";

export function owl(at) {
  const { game, picture } = at;
  const last = game.tale.at(-1);
  const remarks = last?.open && !game.dispute && !game.winner ? last.remarks : [];
  const lines = remarks.length ? remarks.map(remark) : game.news.map(news);
  const status = statusOf(picture) ?? (!lines.length && t("owl.listening"));
  return h(
    "section.owl",
    { "aria-label": t("owl.title"), class: game.deliberating && "thinking" },
    h("img", { src: "/static/art/owl.svg", alt: "" }),
    h(
      "div.speech",
      { tabindex: 0 },
      picture.trouble ? trouble(at) : [lines, status && h("p.status", status)],
    ),
  );
}

function statusOf({ game, waking }) {
  if (game.tapped) return t("owl.tapped", { name: game.tapped });
  if (game.speaking) return t("owl.listening");
  if (waking) return t("owl.waking");
  return game.deliberating && game.dispute ? t("owl.thinking") : null;
}

function trouble(at) {
  const retry = !at.name && button(t("owl.retry"), () => at.act("retry"));
  return [h("p.ruling.no", { role: "alert" }, at.picture.trouble), retry];
}

function remark({ ground, reason }) {
  const name = t("owl.remark", { ground: capital(t(`ground.${ground}`)) });
  return h("p.ruling.close.remark", icon("challenge"), h("span", h("b", name), " ", reason));
}

function news({ number, kind, text, upheld, close }) {
  if (kind !== "ruled" && kind !== "counted")
    return h("span.event", { "data-kind": kind }, `${text} `);
  const [look, emblem] = close ? ["close", "scales"] : upheld ? ["yes", "tick"] : ["no", "cross"];
  return h("p.ruling", { key: number, class: look }, icon(emblem), h("span", text));
}
