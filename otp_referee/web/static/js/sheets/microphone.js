// @ts-check
// The way to the microphone: through the browser's warning, and on to the secure page.

/** @import { TablePage } from "../table_page.js" */
import { h } from "../dom.js";
import { button } from "../parts/controls.js";
import { isTrusted, ports, through } from "../secure.js";
import { t } from "../words.js";

/** @param {TablePage} at */
export async function warningSheet(at) {
  const title = t("microphone.title");
  if (!ports.https) return at.open(() => ({ title, body: h("p", t("microphone.insecure")) }));
  const go = () => location.assign(through("https", at.token));
  if (await isTrusted()) return go();
  /** @param {string} key */
  const words = (key) => t(`microphone.${key}`, { address: location.hostname });
  const browsers = ["chrome", "safari", "firefox"].map((key) => h("li", words(key)));
  const body = [
    h("p", words("why")),
    h(
      "ol.steps",
      h("li", words("step_go")),
      h("li", words("step_accept"), h("ul", browsers)),
      h("li", words("step_allow")),
    ),
    h("p.note", words("only_here")),
    button(words("go"), go, { look: "main" }),
  ];
  at.open(() => ({ title, body }));
}

/**
 * On the secure page. Some browsers start sound only on a tap.
 * @param {TablePage} at
 */
export function arrivalSheet(at) {
  function start() {
    at.close();
    at.microphone.start();
  }
  const turnOn = button(t("microphone.turn_on"), start, { icon: "microphone", look: "main" });
  at.open(() => ({
    title: t("microphone.title"),
    body: [h("p", t(at.hosting ? "microphone.arrived_table" : "microphone.arrived")), turnOn],
  }));
}
