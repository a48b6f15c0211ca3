// A challenge and its ground (R16).

import { h } from "../dom.js";
import { choice } from "../parts/controls.js";
import { capital, t } from "../words.js";
import { contradictionSheet } from "./contradiction.js";

const GROUNDS = ["silence", "contradiction", "stagnation", "absurdity", "listing"];

export function challengeSheet(at) {
  const others = at.names.filter((name) => name !== at.game.teller);
  let player = at.name || others[0];
  // A challenge is about this Storyteller's words since their last card (R20).
  const { teller, line, moment: seen } = at.game;
  const isOpen = () =>
    at.game.teller === teller && at.game.line.length === line.length && !at.game.winner;
  const challenge = (name, against) =>
    at.finish("challenge", { player, ground: name, against, seen });
  const choose = (name) =>
    name === "contradiction"
      ? contradictionSheet(at, (against) => challenge(name, against), isOpen)
      : challenge(name);
  const ground = (name) =>
    h(
      "button.button.wide",
      { onclick: () => choose(name) },
      h("b", capital(t(`ground.${name}`))),
      h("small", t(`challenge.${name}`)),
    );
  const who = () =>
    choice(
      t("move.who"),
      others.map((name) => [name, name]),
      player,
      (name) => (player = name),
    );
  at.open(
    () =>
      isOpen() && {
        title: t("challenge.title"),
        body: [!at.name && who(), h("div.stack", GROUNDS.map(ground))],
      },
  );
}
