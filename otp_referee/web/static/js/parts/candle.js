// The silence clock (R16): a candle that burns down while the Storyteller is quiet.

import { h } from "../dom.js";
import { t } from "../words.js";

// Seconds. Keystrokes are reported this seldom, so a shorter pause may be none.
const UNNOTICED = 2;

export function candle(at) {
  return h(
    "div.candle",
    { role: "timer", "aria-label": t("tale.silence"), mounted: (node) => burn(node, at) },
    h("span.stick", h("span.flame"), h("span.wax")),
  );
}

function burn(node, at) {
  if (!node.isConnected || !at.game) return;
  const { quiet, silence } = at.game;
  const since = quiet === null ? 0 : quiet + (performance.now() - at.received) / 1000;
  const seconds = since < UNNOTICED ? 0 : Math.min(since, silence);
  node.style.setProperty("--left", 1 - seconds / silence);
  node.dataset.count = seconds ? t("tale.seconds", { count: Math.floor(seconds) }) : "";
  node.toggleAttribute("data-out", seconds === silence);
  setTimeout(burn, 250, node, at);
}
