// A vote (R21).

import { h } from "../dom.js";
import { listed, t } from "../words.js";
import { button } from "./controls.js";

export function voting({ dispute }) {
  return Boolean(dispute?.voters.length);
}

/** A phone votes for its player. With real cards, the table screen votes for everyone. */
export function ballot(at) {
  const { kind, player, card, awaited } = at.game.dispute;
  const mine = awaited.filter((name) => (at.hosting ? at.game.own_box : name === at.name));
  const question = t(`vote.${kind}`, { name: player, card: card?.name });
  const side = (name, upheld) =>
    button(t(upheld ? "yes" : "no"), () => at.act("vote", { player: name, upheld }), {
      icon: upheld ? "tick" : "cross",
      look: upheld ? "aye" : "nay",
    });
  const voter = (name) =>
    h(
      "div.voter",
      { key: name, role: "group", "aria-label": name },
      !at.name && h("b", name),
      side(name, true),
      side(name, false),
    );
  // The question takes the focus, not a button: a key that was meant for the tale casts no vote.
  const mounted = (node) => mine.length && node.focus();
  return h(
    "section.ballot",
    { "aria-labelledby": "question" },
    h("h2", { id: "question", tabindex: -1, mounted }, question),
    h("div.exhibits", { tabindex: 0 }, at.game.exhibits.map(exhibit)),
    h("div.voters", mine.map(voter)),
    !mine.length && h("p", t("vote.waiting", { names: listed(awaited) })),
    at.hosting && button(t("vote.count"), () => at.act("close_vote"), { icon: "scales" }),
  );
}

function exhibit({ label, text }) {
  return h("blockquote", h("small", label), text);
}
