// The buttons for every move but telling and tapping a card.

import { askSheet } from "../sheets/ask.js";
import { challengeSheet } from "../sheets/challenge.js";
import { t } from "../words.js";
import { button, lineForm } from "./controls.js";
import { discarding } from "./hand.js";

export function askButton(at) {
  return button(t("box.ask"), () => askSheet(at), { icon: "scales", look: "main ask" });
}

export function appealButton(at) {
  const appeal = () => at.act("appeal");
  return at.game.can.includes("appeal") && button(t("move.appeal"), appeal, { icon: "hand" });
}

export function phoneMoves(at) {
  const { can, teller, own_box: ownBox } = at.game;
  return [
    teller === at.name ? passButton(at, t("move.pass")) : challengeButton(at),
    can.includes("discard") && discardButton(at),
    can.includes("send_back") && sendBackButton(at, at.name),
    ownBox && can.includes("end") && endButton(at),
    appealButton(at),
  ];
}

/** With real cards, the table screen keeps the score for everyone. */
export function boxMoves(at) {
  const { teller, cards, questioned, may_discard: player } = at.game;
  const discard = () => at.act("discard", { player });
  return [
    passButton(at, t("move.pass_for", { name: teller })),
    challengeButton(at),
    player && button(t("move.discard_for", { name: player }), discard, { icon: "cross" }),
    // The new Storyteller is never the one whose card is in question.
    questioned && sendBackButton(at, teller),
    !cards[at.names.indexOf(teller)] && endButton(at),
  ];
}

function passButton(at, words) {
  return button(words, () => at.act("pass"), { icon: "pass" });
}

function challengeButton(at) {
  return button(t("move.challenge"), () => challengeSheet(at), { icon: "challenge" });
}

function discardButton(at) {
  function toggle() {
    if (at.game.own_box) return at.act("discard");
    at.discarding = !at.discarding;
    at.draw();
  }
  return button(t(discarding(at) ? "move.keep" : "move.discard"), toggle, { icon: "cross" });
}

function sendBackButton(at, player) {
  const words = t("move.send_back", { card: at.game.questioned.name });
  return button(words, () => at.act("send_back", { player }), { icon: "undo" });
}

function endButton(at) {
  async function submit(ending) {
    const done = await at.act("end", { ending });
    if (done) at.close();
    return done;
  }
  const form = () =>
    lineForm({ label: t("move.ending"), action: t("move.end"), submit, autofocus: true });
  const open = () => at.open(() => ({ title: t("move.end"), body: form() }));
  return button(t("move.end"), open, { icon: "ending" });
}
