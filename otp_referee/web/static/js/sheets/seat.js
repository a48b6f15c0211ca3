// @ts-check
// One player's seat, from the table screen.

/** @import { TablePage } from "../table_page.js" */
import { h } from "../dom.js";
import { button, lineForm, menu } from "../parts/controls.js";
import { t } from "../words.js";

const MOST_CARDS = 30;

/**
 * @param {TablePage} at
 * @param {string} name
 */
export function seatSheet(at, name) {
  const rename = lineForm({
    label: t("seat.name"),
    action: t("seat.rename"),
    initial: name,
    maxlength: 30,
    submit: (/** @type {string} */ to) => at.finish("rename", { name, to }),
  });
  at.open(() => {
    const { game, seats } = at.picture;
    const seat = seats.find((each) => each.name === name);
    const playing = Boolean(game && !game.winner && game.players.includes(name));
    const free = button(t("host.free", { name }), () => at.finish("free_seat", { name }));
    const leave = button(t("seat.leave", { name }), () => at.finish("remove_seat", { name }));
    const body = [
      rename,
      playing && game?.own_box && realHand(at, name),
      seat?.phone && [h("p", t("host.seats")), free],
      playing && [h("hr"), leave],
    ];
    return Boolean(seat) && { title: name, body };
  });
}

/**
 * @param {TablePage} at
 * @param {string} name
 */
function realHand(at, name) {
  const { cards, players, teller } = at.game;
  const counts = Array.from({ length: MOST_CARDS + 1 }, (_, count) => [count, String(count)]);
  /** @param {number} count */
  const recount = (count) => at.finish("recount", { name, cards: count });
  const handOver = () => at.finish("hand_over", { name });
  return [
    menu(t("seat.cards"), counts, cards[players.indexOf(name)], recount),
    name !== teller && button(t("seat.telling", { name }), handOver, { icon: "quill" }),
  ];
}
