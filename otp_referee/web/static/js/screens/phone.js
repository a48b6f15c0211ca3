// A player's phone during a game. The cards never move as the tale grows: a race needs that.

import { h } from "../dom.js";
import { ballot, voting } from "../parts/ballot.js";
import { candle } from "../parts/candle.js";
import { finale } from "../parts/finale.js";
import { hand } from "../parts/hand.js";
import { microphoneButton } from "../parts/listening.js";
import { appealButton, askButton, phoneMoves } from "../parts/moves.js";
import { owl } from "../parts/owl.js";
import { queryButtons } from "../parts/queries.js";
import { quill } from "../parts/quill.js";
import { tale } from "../parts/tale.js";
import { t } from "../words.js";

export function phone(at) {
  const { game } = at;
  const telling = game.teller === at.name && !game.winner;
  const turn = telling ? t("tale.you_tell") : t("tale.telling", { name: game.teller });
  const playing = !game.winner && !voting(game);
  return h(
    "main.phone",
    { class: telling && "telling" },
    h(
      "header",
      h("span.me", at.name),
      h("h1", game.winner ? t("title") : turn),
      !game.winner && candle(at),
    ),
    h("div.slip", tale(at), owl(at), queryButtons(at), appealButton(at)),
    // Hidden, not removed: a half-typed sentence outlasts a vote or an interruption.
    h("div.desk", { key: game.name, hidden: !(telling && playing) }, quill(at)),
    game.winner && finale(at),
    voting(game) && ballot(at),
    playing && (game.own_box ? askButton(at) : hand(at)),
    playing && h("div.buttons.foot", phoneMoves(at), microphoneButton(at, true)),
    // A microphone that is on can always be turned off.
    !playing && at.microphone.state !== "off" && h("div.buttons.foot", microphoneButton(at)),
  );
}
