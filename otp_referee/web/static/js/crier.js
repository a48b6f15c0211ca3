// What is said apart from the page: a passing notice, and the news for screen readers.

import { t } from "./words.js";

const KEPT = 20;
let timer;

export function toast(message) {
  const box = document.getElementById("toast");
  // An open dialog lies over everything that is not in it.
  (document.querySelector("dialog[open]") ?? document.body).append(box);
  box.textContent = message;
  clearTimeout(timer);
  timer = setTimeout(() => (box.textContent = ""), 3000 + 50 * message.length);
}

/** For a failed `call`: the server's own words, if it was reached. */
export function complain(error) {
  toast(error.status ? error.message : t("unsent"));
}

export function announce(before, after) {
  const log = document.getElementById("crier");
  const said = new Set(before ? lines(before).map(([id]) => id) : []);
  const news = lines(after).filter(([id]) => !said.has(id));
  for (const [, text] of before ? news : news.slice(-3)) {
    log.append(Object.assign(document.createElement("p"), { textContent: text }));
  }
  while (log.children.length > KEPT) log.firstChild.remove();
}

function lines({ game, seats }) {
  if (!game) return seats.map(({ name }) => [name, t("join.welcome", { name })]);
  const told = game.tale.map(({ index, teller, pieces }) => [
    index,
    `${teller}: ${pieces.map((piece) => piece.text).join("")}`,
  ]);
  const reasons = [...game.remarks, ...game.hints].map(({ reason }) => reason);
  const said = [game.news?.outcome, game.news?.why, ...reasons].filter(Boolean);
  return [...told, ...said.map((text) => [text, text])];
}
