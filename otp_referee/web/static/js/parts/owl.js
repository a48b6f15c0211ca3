// The referee's corner: what came of the latest move, any challenge that it would raise, and why.

import { h, icon } from "../dom.js";
import { capital, t } from "../words.js";
import { button } from "./controls.js";
import { downloads, muteWarning } from "./listening.js";

const MOST_REMARKS = 3;

export function owl(at) {
  const { game, picture } = at;
  const { news } = game;
  const remarks = game.remarks.slice(-MOST_REMARKS).map((each) => remark(each, game));
  const lines = [news && outcome(news), ...remarks, news?.why && h("p.why", news.why)];
  const status = statusOf(picture, at.microphone) ?? (!news && !remarks.length && t("owl.listening"));
  return h(
    "section.owl",
    { "aria-label": t("owl.title"), class: game.deliberating && "thinking" },
    h("img", { src: "/static/art/owl.svg", alt: "" }),
    h(
      "div.speech",
      { tabindex: 0, key: news?.outcome },
      muteWarning(at),
      lines[0],
      picture.trouble ? trouble(at) : [lines.slice(1), status && h("p.status", status)],
      downloads(at),
    ),
  );
}

function statusOf({ game, waking, me }, microphone) {
  if (game.tapped) return t("owl.tapped", { name: game.tapped });
  if (game.deaf) return t("owl.deaf");
  if (game.speaking) return t("owl.listening");
  if (waking) return t("owl.waking");
  if (me && microphone.isOpen && !microphone.isMute && !game.dispute) return t("owl.your_phone");
  return game.deliberating && game.dispute ? t("owl.thinking") : null;
}

function trouble(at) {
  const retry = at.hosting && button(t("owl.retry"), () => at.act("retry"));
  return [h("p.ruling.no", { role: "alert" }, at.picture.trouble), retry];
}

function remark({ sentence, ground, reason }, game) {
  const key = sentence === game.tale.at(-1).index ? "owl.remark" : "owl.remark_on";
  const name = t(key, { ground: capital(t(`ground.${ground}`)), number: sentence + 1 });
  return h("p.ruling.close.remark", icon("challenge"), h("span", h("b", name), " ", reason));
}

function outcome({ outcome: text, upheld }) {
  if (upheld === null) return h("p.outcome", text);
  const [look, emblem] = upheld ? ["yes", "tick"] : ["no", "cross"];
  return h("p.ruling.outcome", { key: text, class: look }, icon(emblem), h("span", text));
}
