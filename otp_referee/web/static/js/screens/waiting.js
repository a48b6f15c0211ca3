// A phone before the deal: the game in three lines.

import { h, icon } from "../dom.js";
import { downloads, microphoneButton, muteWarning } from "../parts/listening.js";
import { listed, t } from "../words.js";
import { leaf } from "./notice.js";

const LESSONS = { tell: "quill", interrupt: "interrupt", end: "ending" };

export function waiting(at) {
  const lesson = ([name, emblem]) => h("li", icon(emblem), t(`join.how_${name}`));
  const microphone = microphoneButton(at);
  return leaf(
    t("join.welcome", { name: at.name }),
    h("p.subtitle", t(at.game ? "join.late" : "join.wait")),
    h("ul.lessons", Object.entries(LESSONS).map(lesson)),
    microphone && [h("div.buttons", microphone), muteWarning(at) || h("p.note", t("microphone.offer"))],
    downloads(at),
    h("h2", t("lobby.players")),
    h("p", listed(at.names)),
  );
}
