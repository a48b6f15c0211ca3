// @ts-check
// Every table of the server at a glance, for a teacher. It shows no hand.

/** @import { Seat } from "../types.js" */
import { h } from "../dom.js";
import { HostPage, goToTable, printBook } from "../host_page.js";
import { button } from "../parts/controls.js";
import { listed, t } from "../words.js";

/**
 * @typedef {object} Progress
 * @property {string} title
 * @property {string} teller
 * @property {boolean} voting
 * @property {string | null} winner
 * @property {number} sentences
 * @property {string[]} latest
 * @property {string} book
 *
 * @typedef {{code: string, seats: Seat[], game: Progress | null}} Overview
 * @typedef {{tables: Overview[], books: string | null}} Class
 */

/** What to type on a group's screen, for the table that was last given a ticket. */
let handOut = { ticket: "", address: "", minutes: 0 };

export function showClass() {
  return new HostPage("class", (/** @type {HostPage<Class>} */ page, { tables, books }) => {
    const open = () => page.act("POST", "/api/tables", { lang: document.documentElement.lang });
    return [
      h(
        "div.buttons",
        button(t("class.open"), open, { icon: "quill", look: "main" }),
        books && button(t("class.print"), () => printBook(books), { icon: "ending" }),
      ),
      !tables.length && h("p.note", t("class.empty")),
      h(
        "ul.entries.tables",
        tables.map((table) => entry(page, table)),
      ),
    ];
  });
}

/**
 * @param {HostPage<Class>} page
 * @param {Overview} table
 */
function entry(page, { code, seats, game }) {
  const names = seats.map(({ name, phone, here }) =>
    phone && !here ? `${name} (${t("tale.away")})` : name,
  );
  const earlier = game && game.sentences > game.latest.length && "… ";
  return h(
    "li",
    { key: code },
    h("h2", [code, game?.title].filter(Boolean).join(" · ")),
    h("p", names.length ? listed(names) : t("lobby.nobody")),
    h("p.status", progress(game)),
    game && game.sentences > 0 && h("blockquote", earlier, game.latest.join(" ")),
    actions(page, code, game),
  );
}

/** @param {Progress | null} game */
function progress(game) {
  if (!game) return t("class.lobby");
  if (game.winner) return t("finale.won", { name: game.winner });
  return game.voting ? t("class.voting") : t("tale.telling", { name: game.teller });
}

/**
 * @param {HostPage<Class>} page
 * @param {string} code
 * @param {Progress | null} game
 */
function actions(page, code, game) {
  const path = `/api/class/${code}`;
  if (page.asking === `close ${code}`)
    return page.confirmation(t("host.close_sure"), () => page.act("DELETE", path));
  if (page.asking === `screen ${code}`) {
    const { ticket, address, minutes } = handOut;
    const here = () => page.act("POST", "/api/screens", { ticket }).then(goToTable);
    return [
      h("p", t("class.type", { address: address.replace("http://", ""), minutes })),
      h("p.code", ticket),
      h(
        "div.buttons",
        button(t("class.here"), here),
        button(t("close"), () => page.ask("")),
      ),
    ];
  }
  async function putOnScreen() {
    const given = await page.act("POST", `${path}/ticket`);
    if (!given) return;
    handOut = given;
    page.ask(`screen ${code}`);
  }
  return h(
    "div.buttons",
    game && h("a.button", { href: `/look/${code}` }, t("class.look")),
    button(t("class.screen"), putOnScreen),
    button(t("host.close"), () => page.ask(`close ${code}`)),
  );
}
