// What the host may need during a game, out of the way.

import { h } from "../dom.js";
import { button } from "../parts/controls.js";
import { t } from "../words.js";

export function hostSheet(at) {
  at.open(() => ({ title: t("host.menu"), body: [corrections(at), seats(at), endings(at)] }));
}

export function closeButton(at) {
  return sureButton(at, "close");
}

function corrections(at) {
  const { hints } = at.picture.choices;
  const last = at.game.tale.findLast((sentence) => !sentence.struck);
  const strike = () => at.finish("strike", { sentence: last.index });
  const toggle = () => at.finish("choose", { hints: !hints });
  return h(
    "div.buttons",
    last && button(t("host.strike"), strike, { icon: "cross" }),
    button(t(hints ? "host.hints_off" : "host.hints_on"), toggle, { icon: "aspect" }),
    !at.game.own_box &&
      button(t("move.pass_for", { name: at.game.teller }), () => at.finish("pass"), {
        icon: "pass",
      }),
  );
}

function seats(at) {
  const held = at.picture.seats.filter((seat) => seat.phone);
  const free = ({ name }) =>
    button(t("host.free", { name }), () => at.finish("free_seat", { name }));
  return held.length > 0 && [h("p", t("host.seats")), h("div.buttons", held.map(free))];
}

function endings(at) {
  return [h("hr"), h("div.buttons", sureButton(at, "lobby"), closeButton(at))];
}

function sureButton(at, request) {
  const title = t(`host.${request}`);
  const buttons = [
    button(t("yes"), () => at.finish(request), { look: "nay" }),
    button(t("no"), () => at.close()),
  ];
  const body = [h("p", t(`host.${request}_sure`)), h("div.buttons", buttons)];
  return button(title, () => at.open(() => ({ title, body })));
}
