// What the host may need during a game, out of the way.

import { h, icon } from "../dom.js";
import { button, lineForm } from "../parts/controls.js";
import { t } from "../words.js";
import { boxButton } from "./box.js";
import { seatSheet } from "./seat.js";
import { taleSheet } from "./sentence.js";

export function hostSheet(at) {
  at.open(() => ({ title: t("host.menu"), body: [corrections(at), seats(at), endings(at)] }));
}

export function closeButton(at) {
  return sureButton(at, "close");
}

function corrections(at) {
  const { hints } = at.picture.choices;
  const { teller, own_box: ownBox, winner, book } = at.game;
  const toggle = () => at.finish("choose", { hints: !hints });
  const pass = () => at.finish("pass", { player: teller });
  return h(
    "div.buttons",
    button(t("host.mend"), () => taleSheet(at), { icon: "quill" }),
    h("a.button", { href: book, target: "_blank" }, icon("ending"), t("finale.book")),
    button(t(hints ? "host.hints_off" : "host.hints_on"), toggle, { icon: "aspect" }),
    boxButton(at),
    !ownBox &&
      !winner &&
      button(t("move.pass_for", { name: teller }), pass, { icon: "pass", key: teller }),
  );
}

function seats(at) {
  const seat = (name) => button(name, () => seatSheet(at, name), { key: name });
  const submit = (name) => at.finish("add_seat", { name });
  return [
    h("h3", t("host.players")),
    h("div.buttons", at.names.map(seat)),
    at.game.own_box
      ? lineForm({ label: t("host.latecomer"), action: t("lobby.add"), maxlength: 30, submit })
      : h("p.note", t("host.late_note")),
  ];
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
