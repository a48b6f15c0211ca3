// The table screen before the deal: the way in, the seats, and the host's choices.

import { h } from "../dom.js";
import { button, choice, lineForm, menu } from "../parts/controls.js";
import { dealsTo, ownDeck } from "../parts/deck.js";
import { downloads } from "../parts/listening.js";
import { boxButton } from "../sheets/box.js";
import { closeButton } from "../sheets/host.js";
import { seatSheet } from "../sheets/seat.js";
import { t } from "../words.js";

const HAND_SIZES = [1, 2, 3, 4, 5, 6, 7, 8, 9, 10];

export function lobby(at, languages) {
  const begin = button(t("lobby.begin"), () => at.act("deal"), {
    icon: "ending",
    look: "main grand",
  });
  return h(
    "main.book.lobby",
    { mounted: () => at.microphone.stop() },
    h("div.page", h("h1", t("lobby.gather")), invitation(at), seats(at)),
    h(
      "div.page",
      h("h2.heading", t("lobby.choices")),
      choices(at, languages),
      downloads(at),
      h("div.buttons.foot", begin, boxButton(at), closeButton(at)),
    ),
  );
}

function invitation({ code, picture }) {
  const address = picture.address.replace("http://", "");
  const here = h("a", { href: `/join/${code}`, target: "_blank" }, t("lobby.here"));
  const note =
    picture.choices.cards === "box" ? t("lobby.box") : !picture.lan && t("lobby.loopback");
  return [
    h(
      "section.invitation",
      h("img", { src: `/api/tables/${code}/qr.svg`, alt: t("lobby.qr", { code }) }),
      h("div", h("p", t("lobby.scan", { address })), h("p.code", code), here),
    ),
    note && h("p.note", note),
  ];
}

function seats(at) {
  const seat = ({ name, gentle, phone, here }, place) => {
    const small = (request, emblem, key) => {
      const options = { icon: emblem, look: "bare", label: t(`lobby.${key}`, { name }) };
      return button(null, () => at.act(request, { name }), {
        ...options,
        disabled: !place && key === "move_up",
      });
    };
    const onchange = () => at.act(gentle ? "not_gentle" : "gentle", { name });
    const box = {
      type: "checkbox",
      checked: gentle,
      "aria-label": t("lobby.gentle_for", { name }),
      onchange,
    };
    return h(
      "li",
      { key: name },
      h("b", name, phone && !here && h("small.away", t("tale.away"))),
      h("label.tick", h("input", box), t("lobby.gentle")),
      button(null, () => seatSheet(at, name), {
        icon: "quill",
        look: "bare",
        label: t("lobby.rename", { name }),
      }),
      small("move_up", "up", "move_up"),
      small("remove_seat", "cross", "remove"),
    );
  };
  const submit = (name) => at.act("add_seat", { name });
  const { seats: taken, choices: chosen } = at.picture;
  return [
    h("h2.heading", t("lobby.players")),
    taken.length ? h("ol.seats", taken.map(seat)) : h("p.note.nobody", t("lobby.nobody")),
    chosen.cards === "box" &&
      lineForm({ label: t("lobby.name"), action: t("lobby.add"), maxlength: 30, submit }),
    taken.length > 0 && h("p.note", t("lobby.gentle_note")),
  ];
}

function choices(at, languages) {
  const chosen = at.picture.choices;
  const field = (widget, name, legend, options) =>
    widget(legend, options, chosen[name], (value) => at.act("choose", { [name]: value }));
  const own = (widget, name, options) => field(widget, name, t(`lobby.${name}`), options);
  const worded = (name, values) => values.map((value) => [value, t(`lobby.${name}_${value}`)]);
  const asIs = (values) => values.map((value) => [value, value]);
  return h(
    "div.choices",
    field(choice, "lang", t("language"), Object.entries(languages)),
    own(choice, "cards", [
      ["ours", t("lobby.ours")],
      ["file", t("lobby.file")],
      ["box", t("lobby.own")],
    ]),
    chosen.cards === "file" && ownDeck(at),
    dealsTo(at),
    own(choice, "strictness", worded("strictness", ["gentle", "normal", "strict"])),
    own(choice, "hints", [
      [true, t("lobby.hints_on")],
      [false, t("lobby.hints_off")],
    ]),
    own(choice, "votes", worded("votes", ["close", "always", "never"])),
    own(menu, "hand_size", [[null, t("lobby.by_rules")], ...asIs(HAND_SIZES)]),
    own(menu, "first", [[null, t("lobby.by_lot")], ...asIs(at.names)]),
  );
}
