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
import { TablePage } from "./table_page.js";
import { speak, t } from "./words.js";

const app = document.getElementById("app");
const [, place, typed = ""] = location.pathname.split("/");
const code = typed.toUpperCase();

// The link for another computer bears the server's key, which must not stay on a projector.
const key = new URLSearchParams(location.hash.slice(1)).get("key");
if (key) {
  sessionStorage.setItem("key", key);
  history.replaceState(null, "", location.pathname);
}

const server = await call("GET", "/api/server", { token: sessionStorage.getItem("key") });
const liked = [
  sessionStorage.getItem("lang"),
  ...navigator.languages.map((tag) => tag.slice(0, 2)),
];
await speak(liked.find((lang) => lang in server.languages) ?? "en");

function sit(name) {
  history.replaceState(null, "", `/join/${code}?as=${encodeURIComponent(name)}`);
  new TablePage(code, name, (at) => (at.game?.players.includes(at.name) ? phone(at) : waiting(at)));
}

const name = new URLSearchParams(location.search).get("as");
ignoreDoubleTaps();
if (place === "shelf") showShelf();
else if (place === "class") showClass();
else if (!code) showHome(app, server);
else if (place === "look")
  new TablePage(code, null, (at) => (at.game ? table(at) : notice(t("class.lobby"))));
else if (place === "table" && keys.get(code)) {
  new TablePage(code, "", (at) => (at.game ? table(at) : lobby(at, server.languages)));
} else if (name && keys.get(code, name)) sit(name);
else {
  await showJoin(app, code, sit).catch((error) => {
    draw(app, notice(t(error.status === 404 ? "home.no_table" : "unsent")));
  });
}
