// The first page: open a table, or join one.

import { call } from "../api.js";
import { complain, toast } from "../crier.js";
import { draw, h, icon } from "../dom.js";
import { keys } from "../keys.js";
import { choice, lineForm } from "../parts/controls.js";
import { speak, t } from "../words.js";
import { leaf } from "./notice.js";

export async function showHome(app, server) {
  let hosted = [];
  const show = () =>
    draw(
      app,
      home(server, hosted, (lang) => speak(lang).then(show, complain)),
    );
  show();
  hosted = await stillOpen(keys.all().filter(({ name }) => !name));
  show();
}

function home(server, hosted, chooseLanguage) {
  const door = (emblem, name, cards) =>
    h(
      "button.door",
      { onclick: () => openTable(cards).catch(complain) },
      icon(emblem),
      h("span", h("b", t(`home.${name}`)), h("small", t(`home.${name}_note`))),
    );
  const resume = (code) => h("a.button", { href: `/table/${code}` }, t("home.resume", { code }));
  const languages = Object.entries(server.languages);
  return leaf(
    t("title"),
    h("p.subtitle", t("subtitle")),
    server.may_open && h("div.stack", door("quill", "dealt", "ours"), door("thing", "box", "box")),
    h("div.buttons", hosted.map(resume)),
    h("h2", t("home.join")),
    lineForm({
      label: t("home.code"),
      action: t("home.go"),
      autocapitalize: "characters",
      submit: join,
    }),
    choice(t("language"), languages, document.documentElement.lang, chooseLanguage),
  );
}

async function openTable(cards) {
  const body = { lang: document.documentElement.lang, cards };
  const { code, token } = await call("POST", "/api/tables", {
    body,
    token: sessionStorage.getItem("key"),
  });
  keys.keep(code, "", token);
  location.assign(`/table/${code}`);
}

async function join(typed) {
  const code = typed.toUpperCase().replace(/[^A-Z]/g, "");
  const [found] = code ? await stillOpen([{ code }]) : [];
  if (found) location.assign(`/join/${code}`);
  else toast(t("home.no_table"));
}

async function stillOpen(tables) {
  const exists = ({ code }) =>
    call("GET", `/api/tables/${code}`).then(
      () => code,
      () => null,
    );
  return (await Promise.all(tables.map(exists))).filter(Boolean);
}
