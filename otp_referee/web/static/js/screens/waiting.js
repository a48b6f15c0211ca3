// A phone before the deal: the game in three lines.

import { h, icon } from "../dom.js";
import { listed, t } from "../words.js";
import { leaf } from "./notice.js";

const LESSONS = { tell: "quill", interrupt: "interrupt", end: "ending" };

export function waiting(at) {
  const lesson = ([name, emblem]) => h("li", icon(emblem), t(`join.how_${name}`));
  return leaf(
    t("join.welcome", { name: at.name }),
    h("p.subtitle", t(at.game ? "join.late" : "join.wait")),
    h("ul.lessons", Object.entries(LESSONS).map(lesson)),
    h("h2", t("lobby.players")),
    h("p", listed(at.names)),
  );
}
