// The shared screen during a game: an open book, with the tale on the left.

import { h } from "../dom.js";
import { ballot, voting } from "../parts/ballot.js";
import { candle } from "../parts/candle.js";
import { lineOfCards } from "../parts/cards.js";
import { button } from "../parts/controls.js";
import { finale } from "../parts/finale.js";
import { microphoneButton } from "../parts/listening.js";
import { appealButton, askButton, boxMoves } from "../parts/moves.js";
import { owl } from "../parts/owl.js";
import { latecomers, players } from "../parts/players.js";
import { queryButtons } from "../parts/queries.js";
import { quill } from "../parts/quill.js";
import { tale } from "../parts/tale.js";
import { ask } from "../sheets/ask.js";
import { hostSheet } from "../sheets/host.js";
import { lessonSheet } from "../sheets/lesson.js";
import { t } from "../words.js";

export function table(at) {
  const { game } = at;
  const playing = !game.winner && !voting(game);
  const scoring = game.own_box && playing && at.hosting;
  return h(
    "main.table",
    h(
      "div.book",
      h(
        "div.page",
        h("h1", game.title || t("title")),
        tale(at, scoring && ((card) => ask(at, card))),
        at.hosting &&
          h(
            "div.desk",
            { key: game.name, hidden: Boolean(game.winner) },
            quill(at),
            microphoneButton(at),
          ),
      ),
      h(
        "div.page",
        game.winner
          ? finale(at)
          : h("header.turn", h("h2", t("tale.telling", { name: game.teller })), candle(at)),
        playing && players(at),
        playing && at.hosting && latecomers(at),
        owl(at),
        voting(game) && ballot(at),
        h("div.buttons.foot", scoring && [askButton(at), boxMoves(at)], tools(at)),
      ),
    ),
    h("div.shelf", lineOfCards(game), wayIn(at)),
  );
}

function tools(at) {
  if (at.looking) return h("a.button", { href: "/class" }, t("class.title"));
  const { offer, undo, redo } = at.game;
  return [
    queryButtons(at),
    appealButton(at),
    offer && button(t("lesson.title"), () => lessonSheet(at), { icon: "aspect" }),
    button(t("move.undo"), () => at.act("undo"), { icon: "undo", disabled: !undo, title: undo }),
    redo &&
      button(t("move.redo"), () => at.act("redo"), { icon: "pass", key: "redo", title: redo }),
    button(t("host.menu"), () => hostSheet(at), { icon: "thing" }),
  ];
}

function wayIn({ code }) {
  const square = h("img", { src: `/api/tables/${code}/qr.svg`, alt: t("lobby.qr", { code }) });
  return h("p.way-in", square, h("b", code));
}
