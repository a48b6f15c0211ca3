// "Does that count?", for people who hold real cards: pick a card, and read the ruling.

import { h, icon } from "../dom.js";
import { card, chip } from "../parts/cards.js";
import { button, lineForm, menu } from "../parts/controls.js";
import { capital, t } from "../words.js";

const CATEGORIES = ["character", "thing", "place", "aspect", "event"];
const EMBLEMS = { yes: "tick", no: "cross", vote: "scales" };
const RECENT = 3;

const folded = (text) => text.normalize("NFD").replace(/\p{M}/gu, "").toLowerCase();

export async function askSheet(at) {
  const known = await at.act("known_cards");
  if (!known) return;
  let typed = "";
  const oninput = ({ target }) => {
    typed = folded(target.value.trim());
    at.draw();
  };
  const group = (title, cards) => {
    const shown = cards.filter(({ name }) => folded(name).includes(typed));
    const chips = shown.map((face) => chip(face, () => ask(at, face.name)));
    return shown.length > 0 && h("section.chips", { key: title }, h("h3", title), chips);
  };
  const ofCategory = (category) =>
    group(
      capital(t(`category.${category}`)),
      known.cards.filter((c) => c.category === category),
    );
  const submit = (name) => ask(at, name);
  at.open(() => ({
    title: t("box.ask"),
    body: [
      lineForm({ label: t("box.search"), action: t("box.go"), maxlength: 120, oninput, submit }),
      group(t("box.heard"), justHeard(at.game)),
      CATEGORIES.map(ofCategory),
    ],
  }));
}

export async function ask(at, name) {
  const status = h("p.status", { role: "status" }, t("owl.thinking"));
  at.open(() => ({ title: t("box.ask"), body: status }));
  const answer = await at.act("ask", { card: name });
  if (!answer) return at.close();
  const face = answer.card;
  const { ruling, reason, sentence } = answer;
  const verdict = h(
    "div",
    { tabindex: -1, mounted: (node) => node.focus() },
    h(
      "p.ruling",
      { class: ruling === "vote" ? "close" : ruling },
      icon(EMBLEMS[ruling]),
      h("b", t(`box.${ruling}`, { card: face.name })),
    ),
    h("p", reason),
    sentence && h("blockquote", sentence),
  );
  at.open(() => ({
    title: t("box.ask"),
    body: [h("div.answer", card(face), verdict), laying(at, face)],
  }));
}

function justHeard({ tale }) {
  const said = tale.slice(-RECENT).flatMap((sentence) => sentence.said);
  return [...new Map(said.reverse().map((face) => [face.name, face])).values()];
}

/** The category and the mark are the referee's guess until someone lays the card down. */
function laying(at, face) {
  const correct = (change) => {
    Object.assign(face, change);
    at.draw();
  };
  const lay = (player) => {
    const move = player === at.game.teller ? "play" : "interrupt";
    const { name, category, interrupt } = face;
    const words = t(move === "play" ? "box.play" : "box.interrupts", { name: player });
    return button(words, () => at.finish(move, { player, card: name, category, interrupt }));
  };
  const categories = CATEGORIES.map((category) => [category, t(`category.${category}`)]);
  const onchange = ({ target }) => correct({ interrupt: target.checked });
  return h(
    "section.laying",
    h("h3", t("box.lay")),
    h(
      "div.buttons",
      menu(t("box.category"), categories, face.category, (category) => correct({ category })),
      h(
        "label.tick",
        h("input", { type: "checkbox", checked: face.interrupt, onchange }),
        t("box.interrupt"),
      ),
    ),
    h("div.buttons", (at.name ? [at.name] : at.names).map(lay)),
  );
}
