// @ts-check
// Every tale that was told on this computer: to read, print, resume or delete.

import { h } from "../dom.js";
import { HostPage, goToTable, printBook } from "../host_page.js";
import { button, lineForm } from "../parts/controls.js";
import { listed, t } from "../words.js";

/**
 * @typedef {object} Tale
 * @property {string} name
 * @property {string} title
 * @property {string} date
 * @property {string[]} tellers
 * @property {string | null} winner
 * @property {string | null} damage
 * @property {string | null} table
 * @property {string} book
 *
 * @typedef {{tales: Tale[]}} Shelf
 */

export function showShelf() {
  return new HostPage("shelf", (/** @type {HostPage<Shelf>} */ page, { tales }) =>
    tales.length
      ? h(
          "ul.entries",
          tales.map((tale) => entry(page, tale)),
        )
      : h("p.note", t("shelf.empty")),
  );
}

/**
 * @param {HostPage<Shelf>} page
 * @param {Tale} tale
 */
function entry(page, tale) {
  const { name, title, date, tellers, damage } = tale;
  const day = new Date(date).toLocaleString(document.documentElement.lang, {
    dateStyle: "long",
    timeStyle: "short",
  });
  return h(
    "li",
    { key: name },
    h("h2", title),
    h("p", [day, listed(tellers)].filter(Boolean).join(" · ")),
    h("p.status", damage ?? progress(tale)),
    actions(page, tale),
  );
}

/** @param {Tale} tale */
function progress({ winner, table }) {
  if (winner) return t("finale.won", { name: winner });
  return table ? t("shelf.at_table", { code: table }) : t("shelf.stopped");
}

/**
 * @param {HostPage<Shelf>} page
 * @param {Tale} tale
 */
function actions(page, { name, book, winner, damage }) {
  const path = `/api/shelf/${encodeURIComponent(name)}`;
  if (page.asking === `delete ${name}`)
    return page.confirmation(t("shelf.delete_sure"), () => page.act("DELETE", path));
  if (page.asking === `title ${name}`) {
    const form = lineForm({
      label: t("finale.title"),
      action: t("kept.save"),
      maxlength: 100,
      submit: (/** @type {string} */ title) => page.act("PUT", `${path}/title`, { title }),
    });
    return h(
      "div.buttons",
      form,
      button(t("close"), () => page.ask("")),
    );
  }
  const resume = () => page.act("POST", `${path}/table`).then(goToTable);
  return h(
    "div.buttons",
    !damage && [
      h("a.button.main", { href: book, target: "_blank" }, t("shelf.read")),
      button(t("shelf.print"), () => printBook(book)),
      !winner && button(t("shelf.resume"), resume, { icon: "quill" }),
      button(t("shelf.rename"), () => page.ask(`title ${name}`)),
    ],
    button(t("shelf.delete"), () => page.ask(`delete ${name}`), { icon: "cross" }),
  );
}
