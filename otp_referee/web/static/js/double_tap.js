// @ts-check
// The first tap of two changes the page, and the second would land on whatever took its place.

const MILLISECONDS = 450;
const PIXELS = 24;

export function ignoreDoubleTaps() {
  /** @type {MouseEvent | undefined} */
  let last;
  /** @param {MouseEvent} tap */
  function sift(tap) {
    // A key makes a click with no count, and a label passes its own on to its field.
    if (!tap.detail || tap.target instanceof HTMLInputElement) return;
    if (
      last &&
      tap.timeStamp - last.timeStamp < MILLISECONDS &&
      Math.hypot(tap.clientX - last.clientX, tap.clientY - last.clientY) < PIXELS
    ) {
      tap.preventDefault();
      tap.stopPropagation();
    } else last = tap;
  }
  document.addEventListener("click", sift, { capture: true });
}
