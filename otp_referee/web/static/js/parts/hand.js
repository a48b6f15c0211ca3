// A player's own cards. One tap plays, interrupts or discards; the server says if it may not.

import { h, icon } from "../dom.js";
import { t } from "../words.js";
import { card } from "./cards.js";

export function hand(at) {
  const { game } = at;
  const telling = game.teller === at.name;
  const move = discarding(at) ? "discard" : telling ? "play" : "interrupt";
  const hinted = new Set(game.hints.map((hint) => hint.card));
  const held = (face) =>
    card(face, {
      key: face.name,
      look: hinted.has(face.name) && move !== "discard" ? "hinted" : "",
      verb: t(`hand.${move}`),
      onclick() {
        at.discarding = false;
        at.act(move, { card: face.name });
      },
    });
  return h(
    "section.hand",
    { "aria-label": t("hand.title") },
    tip(at, move),
    h("div.fan", { "data-many": game.hand.length > 6 }, game.hand.map(held)),
    game.endings.map((ending) => endingCard(at, ending)),
  );
}

export function discarding(at) {
  at.discarding &&= at.game.can.includes("discard");
  return at.discarding;
}

function tip({ game }, move) {
  if (move === "discard") return h("p.tip.hint", t("hand.tip_discard"));
  if (game.hints.length) return h("p.tip.hint", icon("aspect"), game.hints[0].reason);
  if (move === "interrupt") return h("p.tip", game.hand.length > 0 && t("hand.tip_listener"));
  return h("p.tip", t(game.hand.length ? "hand.tip_teller" : "hand.tip_end"));
}

function endingCard(at, ending) {
  const ready = at.game.can.includes("end");
  return h(
    "button.ending",
    { class: ready && "hinted", onclick: () => at.act("end", { ending }) },
    h("span.emblem", icon("ending")),
    h("span", h("small", t(ready ? "hand.end" : "hand.ending")), h("span.words", ending)),
  );
}
