// Where the next sentence is typed.

import { t } from "../words.js";
import { lineForm } from "./controls.js";

const LONGEST_SENTENCE = 1000;
let reported = 0;

export function quill(at) {
  // Typing is telling: it holds off the silence clock.
  function oninput() {
    if (Date.now() - reported < 1500) return;
    reported = Date.now();
    at.link.request({ do: "typing" });
  }
  return lineForm({
    label: t("quill.label"),
    placeholder: at.name ? t("quill.mine") : t("quill.theirs", { name: at.game.teller }),
    action: t("quill.send"),
    icon: "quill",
    look: "quill",
    maxlength: LONGEST_SENTENCE,
    enterkeyhint: "send",
    oninput,
    submit: (text) => at.act("tell", { text }),
  });
}
