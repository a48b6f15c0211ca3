// "Does that count?", for people who hold real cards: pick a card, and read the ruling.

import { h, icon } from "../dom.js";
import { byCategory, card, cardKind, chip } from "../parts/cards.js";
import { button, lineForm } from "../parts/controls.js";
import { t } from "../words.js";

const EMBLEMS = { yes: "tick", no: "cross", close: "scales" };
const RECENT = 3;

const folded = (text) => text.normalize("NFD").replace(/\p{M}/gu, "").toLowerCase();

/** Shows a sheet of the dispute. Until the last one closes, what is said is not the tale. */
function show(at, body) {
  at.doneAsking ??= () => at.link.request({ do: "done_asking" });
  at.open(() => ({ title: t("box.ask"), body: body() }), at.doneAsking);
}

export async function askSheet(at) {
  const known = await at.act("known_cards");
  if (!known) return;
  at.link.request({ do: "asking" });
  let typed = "";
  const oninput = ({ target }) => {
    typed = target.value.trim();
    at.draw();
  };
  const submit = (name) => ask(at, offered(known.cards, name)?.name ?? name);
  show(at, () => {
    const shown = known.cards.filter(({ name }) => folded(name).includes(folded(typed)));
    const best = typed && offered(shown, typed);
    const pick = (face) => chip(face, () => ask(at, face.name), face === best ? "offered" : "");
    const heard = shown.filter(({ name }) => justHeard(at.game).includes(name));
    const isNew = typed && folded(best?.name ?? "") !== folded(typed);
    return [
      lineForm({ label: t("box.search"), action: t("box.go"), maxlength: 120, oninput, submit }),
      heard.length > 0 && h("section.chips", h("h3", t("box.heard")), heard.map(pick)),
      byCategory(shown, pick),
      isNew && button(t("box.new", { card: typed }), () => ask(at, typed), { key: "new" }),
    ];
  });
}

/** The card that Enter takes: that very name, else one that starts so, else one that holds it. */
function offered(cards, typed) {
  const wanted = folded(typed);
  const tests = [
    (name) => name === wanted,
    (name) => name.startsWith(wanted),
    (name) => name.includes(wanted),
  ];
  return tests.map((test) => cards.find(({ name }) => test(folded(name)))).find(Boolean);
}

/** `kind` is the category and the mark, once someone has corrected the referee's guess. */
export async function ask(at, name, kind = {}) {
  let body = () => h("p.status", { role: "status" }, t("owl.thinking"));
  show(at, () => body());
  at.link.request({ do: "asking" });
  const asked = await at.act("ask", { card: name, ...kind });
  if (!asked) return at.close();
  const face = asked.card;
  const { category, interrupt } = face;
  const { teller, moment: seen } = at.game;
  const lay = (player) => {
    const move = player === teller ? "play" : "interrupt";
    const words = t(move === "play" ? "box.play" : "box.interrupts", { name: player });
    const fields = { player, card: face.name, category, interrupt, seen };
    return button(words, () => at.finish(move, fields));
  };
  const answer = ({ ruling, reason, sentence, players }, place) =>
    h(
      "div.verdict",
      { tabindex: -1, mounted: (node) => place || node.focus() },
      h(
        "p.ruling",
        { class: ruling },
        icon(EMBLEMS[ruling]),
        h("b", t(`box.${ruling}`, { card: face.name })),
      ),
      h("p", reason),
      sentence && h("blockquote", sentence),
      h("div.buttons", players.map(lay)),
    );
  body = () => [
    h("div.answer", card(face), h("div", asked.answers.map(answer))),
    h(
      "section.laying",
      cardKind(face, (change) => ask(at, face.name, { category, interrupt, ...change })),
      h("p.note", t("box.lay")),
    ),
  ];
  at.draw();
}

function justHeard({ tale }) {
  return tale.slice(-RECENT).flatMap((sentence) => sentence.said);
}
