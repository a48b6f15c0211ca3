// @ts-check
// A call that the owl is not sure of. It becomes a move only if its player taps.

/** @import { TablePage } from "../table_page.js" */
import { button } from "./controls.js";

/** @param {TablePage} at */
export function queryButtons(at) {
  if (at.looking) return [];
  return at.game.queries.map(({ question, request }) =>
    button(
      at.name ? question : `${request.player} · ${question}`,
      () => at.act(request.do, request),
      { icon: "tick", look: "main", key: `query ${request.player} ${request.ending}` },
    ),
  );
}
