// A challenge and its ground (R16).

import { h } from "../dom.js";
import { choice } from "../parts/controls.js";
import { capital, t } from "../words.js";

const GROUNDS = ["silence", "contradiction", "stagnation", "absurdity", "listing"];

export function challengeSheet(at) {
  const others = at.names.filter((name) => name !== at.game.teller);
  let player = at.name || others[0];
  const ground = (name) =>
    h(
      "button.button.wide",
      { onclick: () => at.finish("challenge", { player, ground: name }) },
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
  at.open(() => ({
    title: t("challenge.title"),
    body: [!at.name && who(), h("div.stack", GROUNDS.map(ground))],
  }));
}
