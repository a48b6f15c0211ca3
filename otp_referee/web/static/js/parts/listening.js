// @ts-check
// What a page shows of its microphone, and of the models that are still being fetched.

/** @import { TablePage } from "../table_page.js" */
import { h } from "../dom.js";
import { ports } from "../secure.js";
import { warningSheet } from "../sheets/microphone.js";
import { t } from "../words.js";
import { button } from "./controls.js";

/**
 * @param {TablePage} at
 * @param {boolean} isSmall It then shows no words.
 */
export function microphoneButton(at, isSmall = false) {
  const { microphone } = at;
  const { state } = microphone;
  if (!at.hosting && !(at.picture.can_hear && (navigator.mediaDevices || ports.https))) return null;
  const words = t(`microphone.${at.hosting ? "table" : "phone"}_${state}`);
  const level = state !== "off" && h("span.level", { "aria-hidden": "true" });
  function toggle() {
    if (state !== "off") microphone.stop();
    else if (navigator.mediaDevices) microphone.start();
    else warningSheet(at);
  }
  return button([!isSmall && words, level], toggle, {
    icon: "microphone",
    look: `microphone ${state} ${microphone.isOpen ? "live" : ""}`,
    label: isSmall ? words : undefined,
  });
}

/** @param {TablePage} at */
export function muteWarning(at) {
  return at.microphone.isMute && h("p.mute", { role: "alert" }, t("microphone.mute"));
}

/** @param {TablePage} at */
export function downloads(at) {
  return at.picture.downloads.map(({ what, done, total }) => {
    const name = t(`download.${what}`);
    const words = t(done < total ? "download.fetching" : "download.preparing", { name, done, total });
    const bar = h("progress", { max: total, value: done < total ? done : null });
    return h("label.download", { key: what }, words, bar);
  });
}
