// The shared screen during a game: an open book, with the tale on the left.

import { h } from "../dom.js";
import { microphoneButton } from "../microphone.js";
import { ballot, voting } from "../parts/ballot.js";
import { candle } from "../parts/candle.js";
import { lineOfCards } from "../parts/cards.js";
import { button } from "../parts/controls.js";
import { finale } from "../parts/finale.js";
import { appealButton, askButton, boxMoves } from "../parts/moves.js";
import { owl } from "../parts/owl.js";
import { players } from "../parts/players.js";
import { quill } from "../parts/quill.js";
import { tale } from "../parts/tale.js";
import { ask } from "../sheets/ask.js";
import { hostSheet } from "../sheets/host.js";
import { t } from "../words.js";

export function table(at) {
  const { game } = at;
  const playing = !game.winner && !voting(game);
  return h(
    "main.table",
    h(
      "div.book",
      h(
        "div.page",
        h("h1", t("title")),
        tale(game, game.own_box && playing && ((card) => ask(at, card))),
        h("div.desk", { hidden: Boolean(game.winner) }, quill(at), microphoneButton(at)),
      ),
      h(
        "div.page",
        game.winner
          ? finale(at)
          : h("header.turn", h("h2", t("tale.telling", { name: game.teller })), candle(at)),
        playing && players(at),
        owl(at),
        voting(game) && ballot(at),
        h("div.buttons.foot", game.own_box && playing && [askButton(at), boxMoves(at)], tools(at)),
      ),
    ),
    h("div.shelf", lineOfCards(game), wayIn(at)),
  );
}

function tools(at) {
  return [
    appealButton(at),
    button(t("move.undo"), () => at.act("undo"), { icon: "undo", disabled: !at.game.can_undo }),
    button(t("host.menu"), () => hostSheet(at), { icon: "thing" }),
  ];
}

function wayIn({ code }) {
  const square = h("img", { src: `/api/tables/${code}/qr.svg`, alt: t("lobby.qr", { code }) });
  return h("p.way-in", square, h("b", code));
}
