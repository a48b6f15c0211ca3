// Taking a seat, or taking it back.

import { call } from "../api.js";
import { complain } from "../crier.js";
import { draw, h } from "../dom.js";
import { keys } from "../keys.js";
import { button, lineForm } from "../parts/controls.js";
import { speak, t } from "../words.js";
import { leaf } from "./notice.js";

export async function showJoin(app, code, sit) {
  const { lang, begun, free_seats: free } = await call("GET", `/api/tables/${code}`);
  await speak(lang);

  async function submit(typed) {
    try {
      const { name, token } = await call("POST", `/api/tables/${code}/seats`, {
        body: { name: typed },
      });
      keys.keep(code, name, token);
      sit(name);
    } catch (error) {
      complain(error);
    }
  }

  const held = keys
    .all()
    .filter((key) => key.code === code && key.name && !free.includes(key.name));
  const seats = [
    ...held.map(({ name }) => button(t("join.again", { name }), () => sit(name), { look: "main" })),
    ...free.map((name) => button(t("join.free", { name }), () => submit(name))),
  ];
  const form = lineForm({
    label: t("join.name"),
    action: t("join.sit"),
    look: "tall",
    maxlength: 30,
    submit,
  });
  const late = begun && h("p.note", t("join.begun"));
  draw(app, leaf(t("join.title"), h("div.stack", seats), form, late));
}
