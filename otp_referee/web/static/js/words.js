// The page's words, from the same message files as the rest of the referee.

import { call } from "./api.js";

const known = new Map();
let words = {};

export async function speak(lang) {
  if (!known.has(lang)) known.set(lang, await call("GET", `/words/${lang}`));
  words = known.get(lang);
  document.documentElement.lang = lang;
  sessionStorage.setItem("lang", lang);
  document.title = t("title");
}

export function t(key, fields = {}) {
  const message = key.split(".").reduce((within, step) => within[step], words);
  return message.replace(/\{(\w+)\}/g, (_, name) => fields[name]);
}

export function capital(text) {
  return text.charAt(0).toUpperCase() + text.slice(1);
}

export function listed(names) {
  return new Intl.ListFormat(document.documentElement.lang).format(names);
}
