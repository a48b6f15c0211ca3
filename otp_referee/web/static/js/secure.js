// @ts-check
// The server's two doors: plain HTTP, which asks nothing, and HTTPS, which a microphone needs.

const PATIENCE = 3000;

/** @type {{http: number, https: number | null}} */
export const ports = { http: 0, https: null };

/**
 * This page through a door. A browser keeps the two apart, so the seat's token goes along, in the
 * part of the address that is never sent.
 * @param {"http" | "https"} door
 * @param {string} token
 */
export function through(door, token) {
  const carried = new URLSearchParams({ seat: token, key: sessionStorage.getItem("key") ?? "" });
  return `${origin(door)}${location.pathname}${location.search}#${carried}`;
}

/** Whether this browser has already been through its warning. */
export function isTrusted() {
  const signal = AbortSignal.timeout(PATIENCE);
  return fetch(origin("https"), { mode: "no-cors", cache: "no-store", signal }).then(
    () => true,
    () => false,
  );
}

/** @param {"http" | "https"} door */
function origin(door) {
  return `${door}://${location.hostname}:${ports[door]}`;
}
