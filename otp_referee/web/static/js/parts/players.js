// Who sits at the table, who is telling, and the size of each hand.

import { h, icon } from "../dom.js";
import { seatSheet } from "../sheets/seat.js";
import { t } from "../words.js";
import { button } from "./controls.js";

const MOST_BACKS = 10;

export function players(at) {
  const { picture, game } = at;
  const seat = (name, place) => {
    const { phone, here } = picture.seats.find((each) => each.name === name) ?? {};
    const count = game.cards[place];
    const telling = name === game.teller;
    const backs = Array.from({ length: Math.min(count, MOST_BACKS) }, () => h("i"));
    return h(
      "li",
      { key: name, "aria-current": telling && "true" },
      h(
        "button",
        { onclick: () => seatSheet(at, name), disabled: !at.hosting },
        h("b", telling && icon("quill"), h("span", name)),
        telling && h("span.unseen", t("tale.teller")),
        h("span.backs", { "aria-hidden": "true" }, backs),
        h("small", cardCount(count), phone && !here && ` · ${t("tale.away")}`),
      ),
    );
  };
  return h("ul.players", { "aria-label": t("tale.players") }, game.players.map(seat));
}

export function latecomers(at) {
  const asking = ({ name }) =>
    h(
      "div.buttons.latecomer",
      { key: name },
      button(t("seat.deal_in", { name }), () => at.act("deal_in", { name }), { look: "aye" }),
      button(t("seat.turn_away"), () => at.act("remove_seat", { name })),
    );
  return at.picture.seats.filter(({ name }) => !at.names.includes(name)).map(asking);
}

function cardCount(count) {
  return t(`tale.cards_${["none", "one"][count] ?? "many"}`, { count });
}
