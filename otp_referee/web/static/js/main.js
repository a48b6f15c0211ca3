// Which screen an address stands for.

import { call } from "./api.js";
import { draw } from "./dom.js";
import { keys } from "./keys.js";
import { showHome } from "./screens/home.js";
import { showJoin } from "./screens/join.js";
import { lobby } from "./screens/lobby.js";
import { notice } from "./screens/notice.js";
import { phone } from "./screens/phone.js";
import { table } from "./screens/table.js";
import { waiting } from "./screens/waiting.js";
import { Sitting } from "./sitting.js";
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
const liked = navigator.languages.map((tag) => tag.slice(0, 2));
await speak(liked.find((lang) => lang in server.languages) ?? "en");

function sit(name) {
  history.replaceState(null, "", `/join/${code}?as=${encodeURIComponent(name)}`);
  new Sitting(code, name, (at) => (at.game ? phone(at) : waiting(at)));
}

const name = new URLSearchParams(location.search).get("as");
if (!code) showHome(app, server);
else if (place === "table" && keys.get(code)) {
  new Sitting(code, "", (at) => (at.game ? table(at) : lobby(at, server.languages)));
} else if (name && keys.get(code, name)) sit(name);
else {
  await showJoin(app, code, sit).catch((error) => {
    draw(app, notice(t(error.status === 404 ? "home.no_table" : "unsent")));
  });
}
