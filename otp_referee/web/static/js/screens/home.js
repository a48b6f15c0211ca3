// The first page: open a table, or join one.

import { call } from "../api.js";
import { complain, toast } from "../crier.js";
import { draw, h, icon } from "../dom.js";
import { goToTable } from "../host_page.js";
import { keys } from "../keys.js";
import { choice, lineForm } from "../parts/controls.js";
import { speak, t } from "../words.js";
import { leaf } from "./notice.js";

const TICKET_LENGTH = 6;
let opening = false;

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
  const way = (place, emblem) =>
    h("a.button", { href: `/${place}` }, icon(emblem), t(`${place}.title`));
  const languages = Object.entries(server.languages);
  return leaf(
    t("title"),
    h("p.subtitle", t("subtitle")),
    server.may_open && h("div.stack", door("quill", "dealt", "ours"), door("thing", "box", "box")),
    h("div.buttons", hosted.map(resume)),
    server.is_host && h("div.buttons", way("shelf", "ending"), way("class", "character")),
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
  if (opening) return;
  opening = true;
  const body = { lang: document.documentElement.lang, cards };
  try {
    goToTable(await call("POST", "/api/tables", { body, token: sessionStorage.getItem("key") }));
  } finally {
    // The page stays a moment after it is told to leave.
    setTimeout(() => (opening = false), 2000);
  }
}

async function join(typed) {
  const code = typed.toUpperCase().replace(/[^A-Z]/g, "");
  if (code.length === TICKET_LENGTH)
    return call("POST", "/api/screens", { body: { ticket: code } }).then(goToTable, complain);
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
