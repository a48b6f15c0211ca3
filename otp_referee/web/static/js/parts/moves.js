// The buttons for every move but telling and tapping a card.

import { askSheet } from "../sheets/ask.js";
import { challengeSheet } from "../sheets/challenge.js";
import { h } from "../dom.js";
import { t } from "../words.js";
import { button, choice, lineForm } from "./controls.js";
import { discarding, keepCards } from "./hand.js";

export function askButton(at) {
  return button(t("box.ask"), () => askSheet(at), { icon: "scales", look: "main ask" });
}

export function appealButton(at) {
  const appeal = ({ number, player, about }, key) =>
    button(t(key, { name: player, about }), () => at.finish("appeal", { ruling: number }), {
      icon: "hand",
      key: number,
    });
  const sheet = () =>
    at.game.appeals.length > 0 && {
      title: t("move.appeal"),
      body: at.game.appeals.map((ruling) => appeal(ruling, "move.ruling")),
    };
  const [only, other] = at.game.appeals;
  if (!only || at.looking) return null;
  if (!other) return appeal(only, "move.appeal_on");
  return button(t("move.appeal"), () => at.open(sheet), { icon: "hand" });
}

export function phoneMoves(at) {
  const { can, teller, own_box: ownBox } = at.game;
  return [
    teller === at.name ? passButton(at, t("move.pass")) : challengeButton(at),
    (can.includes("discard") || discarding(at)) && discardButton(at),
    can.includes("send_back") && sendBackButton(at, at.name),
    ownBox && teller === at.name && endButton(at),
  ];
}

/** With real cards, the table screen keeps the score for everyone. */
export function boxMoves(at) {
  const { teller, questioned, may_discard: player } = at.game;
  const discard = () => at.act("discard", { player });
  return [
    passButton(at, t("move.pass_for", { name: teller })),
    challengeButton(at),
    player && button(t("move.discard_for", { name: player }), discard, { icon: "cross" }),
    // The new Storyteller is never the one whose card is in question.
    questioned && sendBackButton(at, teller),
    endButton(at),
  ];
}

function passButton(at, words) {
  return button(words, () => at.act("pass", { player: at.game.teller }), { icon: "pass" });
}

function challengeButton(at) {
  return button(t("move.challenge"), () => challengeSheet(at), { icon: "challenge" });
}

function discardButton(at) {
  function toggle() {
    if (at.game.own_box) return at.act("discard");
    if (discarding(at)) return keepCards(at);
    at.discarding = at.game.name;
    at.draw();
  }
  return button(t(discarding(at) ? "move.keep" : "move.discard"), toggle, { icon: "cross" });
}

function sendBackButton(at, player) {
  const words = t("move.send_back", { card: at.game.questioned.name });
  return button(words, () => at.act("send_back", { player }), { icon: "undo" });
}

function endButton(at) {
  function open() {
    let player = at.name || at.game.teller;
    const names = at.names.map((name) => [name, name]);
    const submit = (ending) => at.finish("end", { player, ending });
    const form = { label: t("move.ending"), action: t("move.end"), look: "tall", autofocus: true };
    at.open(() => ({
      title: t("move.end"),
      body: [
        at.hosting && choice(t("move.who"), names, player, (name) => (player = name)),
        lineForm({ ...form, maxlength: at.picture.longest, submit }),
        h("p.note", t("move.end_note")),
      ],
    }));
  }
  return button(t("move.end"), open, { icon: "ending" });
}
