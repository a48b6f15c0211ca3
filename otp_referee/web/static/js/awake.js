// @ts-check
// Keeps the screen on during a game. Only a secure page can ask for that.

let isWanted = false;
/** @type {Promise<WakeLockSentinel | null> | undefined} */
let lock;

/** @param {boolean} wanted */
export function keepAwake(wanted) {
  if (wanted === isWanted) return;
  isWanted = wanted;
  renew();
}

function renew() {
  lock?.then((held) => held?.release());
  const asks = isWanted && !document.hidden;
  // A low battery may refuse it. The screen then sleeps, and finds its seat again on waking.
  lock = asks ? navigator.wakeLock?.request("screen").catch(() => null) : undefined;
}

// A browser drops the lock of a page that is hidden, and Safari grants one only on a tap.
document.addEventListener("visibilitychange", renew);
document.addEventListener("click", async () => (await lock)?.released === false || renew());
