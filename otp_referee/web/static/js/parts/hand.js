// A player's own cards. One tap plays, interrupts or discards; the server says if it may not.

import { h, icon } from "../dom.js";
import { t } from "../words.js";
import { card } from "./cards.js";

export function hand(at) {
  const { game } = at;
  const telling = game.teller === at.name;
  const move = discarding(at) ? "discard" : telling ? "play" : "interrupt";
  const hinted = new Set(game.hints.map((hint) => hint.card));
  // The lexicon's first guess, so that a listener can cut in before the sentence is over.
  if (!telling) for (const piece of game.draft ?? []) hinted.add(piece.name);
  const held = (face) =>
    card(face, {
      key: face.name,
      look: hinted.has(face.name) && move !== "discard" ? "hinted" : "",
      verb: t(`hand.${move}`),
      async onclick() {
        const done = await at.act(move, { card: face.name });
        if (done && move === "discard") keepCards(at);
      },
    });
  return h(
    "section.hand",
    { "aria-label": t("hand.title") },
    tip(at, move),
    h(
      "div.fan",
      { "data-many": game.hand.length > 6, "data-crowded": game.hand.length > 8 },
      game.hand.map(held),
    ),
    game.endings.map((ending) => endingCard(at, ending)),
  );
}

/** It ends when the player says so, or their turn comes: a discard never becomes an interruption. */
export function discarding(at) {
  if (at.discarding !== at.game.name || at.game.teller === at.name) at.discarding = false;
  return Boolean(at.discarding);
}

export function keepCards(at) {
  at.discarding = false;
  at.draw();
}

function tip({ game, name }, move) {
  if (move === "discard")
    return h("p.tip.hint", t(game.may_discard === name ? "hand.tip_discard" : "hand.tip_late"));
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
