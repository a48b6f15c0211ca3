// Where the next sentence is typed.

import { toast } from "../crier.js";
import { t } from "../words.js";
import { lineForm } from "./controls.js";

let reported = 0;

export function quill(at) {
  // A draft outlasts a reload, and belongs to whoever was telling when it was begun.
  const entry = `draft/${at.game.name}/${at.name}`;
  const draft = () => JSON.parse(sessionStorage.getItem(entry));
  const keep = (text, player) =>
    text
      ? sessionStorage.setItem(entry, JSON.stringify({ text, player }))
      : sessionStorage.removeItem(entry);
  const owner = () => at.name || (draft()?.player ?? at.game.teller);

  function oninput({ target }) {
    keep(target.value, owner());
    // Typing is telling: it holds off the silence clock.
    if (Date.now() - reported < 1500) return;
    reported = Date.now();
    at.link.request({ do: "typing" });
  }

  async function submit(text) {
    const player = owner();
    if (at.hosting && player !== at.game.teller) {
      keep(text, at.game.teller);
      return toast(t("quill.changed", { before: player, name: at.game.teller }));
    }
    keep("");
    const done = await at.act("tell", { text, player });
    if (!done) keep(`${text} ${draft()?.text ?? ""}`.trim(), player);
    return done;
  }

  return lineForm({
    label: t("quill.label"),
    placeholder: at.name ? t("quill.mine") : t("quill.theirs", { name: at.game.teller }),
    action: t("quill.send"),
    icon: "quill",
    look: "quill",
    initial: draft()?.text,
    maxlength: at.picture.longest,
    enterkeyhint: "send",
    oninput,
    submit,
  });
}
