// Who sits at the table, who is telling, and the size of each hand.

import { h, icon } from "../dom.js";
import { t } from "../words.js";

const MOST_BACKS = 10;

export function players({ picture, game }) {
  const seat = ({ name, phone, here }, place) => {
    const count = game.cards[place];
    const telling = name === game.teller;
    const backs = Array.from({ length: Math.min(count, MOST_BACKS) }, () => h("i"));
    return h(
      "li",
      { key: name, "aria-current": telling && "true" },
      h("b", telling && icon("quill"), h("span", name)),
      telling && h("span.unseen", t("tale.teller")),
      h("span.backs", { "aria-hidden": "true" }, backs),
      h("small", cardCount(count), phone && !here && ` · ${t("tale.away")}`),
    );
  };
  return h("ul.players", { "aria-label": t("tale.players") }, picture.seats.map(seat));
}

function cardCount(count) {
  return t(`tale.cards_${["none", "one"][count] ?? "many"}`, { count });
}
