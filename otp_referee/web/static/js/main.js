// Which screen an address stands for.

import { call } from "./api.js";
import { draw } from "./dom.js";
import { ignoreDoubleTaps } from "./double_tap.js";
import { keys } from "./keys.js";
import { showClass } from "./screens/classroom.js";
import { showHome } from "./screens/home.js";
import { showJoin } from "./screens/join.js";
import { lobby } from "./screens/lobby.js";
import { notice } from "./screens/notice.js";
import { phone } from "./screens/phone.js";
import { showShelf } from "./screens/shelf.js";
import { table } from "./screens/table.js";
import { waiting } from "./screens/waiting.js";
import { ports } from "./secure.js";
import { arrivalSheet } from "./sheets/microphone.js";
import { TablePage } from "./table_page.js";
import { speak, t } from "./words.js";

const app = document.getElementById("app");
const [, place, typed = ""] = location.pathname.split("/");
const code = typed.toUpperCase();

// The link for another computer bears the server's key, which must not stay on a projector.
const carried = new URLSearchParams(location.hash.slice(1));
const name = new URLSearchParams(location.search).get("as");
const [key, seat] = [carried.get("key"), carried.get("seat")];
if (key) sessionStorage.setItem("key", key);
if (seat) keys.keep(code, name ?? "", seat);
history.replaceState(null, "", location.pathname + location.search);
// A link that is pasted over the first page changes only what follows the "#".
addEventListener("hashchange", () => location.reload());

const server = await call("GET", "/api/server", { token: sessionStorage.getItem("key") });
Object.assign(ports, server.ports);
const liked = [
  sessionStorage.getItem("lang"),
  ...navigator.languages.map((tag) => tag.slice(0, 2)),
];
await speak(liked.find((lang) => lang in server.languages) ?? "en");

function sit(name) {
  history.replaceState(null, "", `/join/${code}?as=${encodeURIComponent(name)}`);
  enter(name, (at) => (at.game?.players.includes(at.name) ? phone(at) : waiting(at)));
}

function enter(name, screen) {
  const at = new TablePage(code, name, screen);
  if (seat && location.protocol === "https:") at.onceSeated = arrivalSheet;
}

ignoreDoubleTaps();
if (place === "shelf") showShelf();
else if (place === "class") showClass();
else if (!code) showHome(app, server);
else if (place === "look")
  new TablePage(code, null, (at) => (at.game ? table(at) : notice(t("class.lobby"))));
else if (place === "table" && keys.get(code)) {
  enter("", (at) => (at.game ? table(at) : lobby(at, server.languages)));
} else if (name && keys.get(code, name)) sit(name);
else {
  await showJoin(app, code, sit).catch((error) => {
    draw(app, notice(t(error.status === 404 ? "home.no_table" : "unsent")));
  });
}
