// An open page at a table: the latest picture, what is open on the screen, and the way to act.

import { announce, toast } from "./crier.js";
import { draw, h } from "./dom.js";
import { keys } from "./keys.js";
import { Link } from "./link.js";
import { button } from "./parts/controls.js";
import { notice } from "./screens/notice.js";
import { speak, t } from "./words.js";

const dialog = document.getElementById("sheet");

export class Sitting {
  picture = null;
  /** When the picture came, for the silence clock. */
  received = 0;
  #state = "offline";
  #sheet = null;
  #queue = Promise.resolve();

  /** `screen` describes the page from a Sitting. The host has no `name`. */
  constructor(code, name, screen) {
    Object.assign(this, { code, name, screen, token: keys.get(code, name) });
    this.link = new Link(code, this.token, {
      onPicture: (picture) => this.#inTurn(() => this.#see(picture)),
      onState: (state) => this.#inTurn(() => this.#lose(state)),
    });
    dialog.onclose = () => {
      document.body.append(document.getElementById("toast"));
      if (!dialog.open) this.close();
    };
    this.draw();
  }

  get game() {
    return this.picture.game;
  }

  get names() {
    return this.picture.seats.map((seat) => seat.name);
  }

  /** The answer or, once the refusal has been shown, null. */
  async act(kind, fields = {}) {
    const answer = await this.link.request({ do: kind, ...fields });
    if (answer?.type === "done") return answer;
    toast(answer?.message ?? t("unsent"));
    return null;
  }

  /** As `act`, from a sheet, which closes unless the move is refused. */
  async finish(kind, fields) {
    if (await this.act(kind, fields)) this.close();
  }

  /** `sheet` gives a title and a body, and is asked again at every drawing. */
  open(sheet) {
    this.#sheet = sheet;
    this.draw();
  }

  close() {
    this.open(null);
  }

  draw() {
    const lost = this.#state === "gone" || this.#state === "replaced";
    const banner = this.#state === "offline" && h("p.banner", { role: "status" }, t("offline"));
    const page = lost ? notice(t(this.#state)) : [this.picture && this.screen(this), banner];
    draw(document.getElementById("app"), page);
    this.#drawSheet(lost ? null : this.#sheet?.());
  }

  #drawSheet(sheet) {
    if (sheet) {
      const options = { icon: "cross", label: t("close"), look: "bare" };
      const close = button(null, () => this.close(), options);
      const head = h("header", h("h2", { id: "sheet-title" }, sheet.title), close);
      draw(dialog.firstChild, [head, sheet.body]);
      if (!dialog.open) dialog.showModal();
    } else if (dialog.open) dialog.close();
    else draw(dialog.firstChild, []);
  }

  // A picture may wait for its language's words, and the next must not overtake it.
  #inTurn(step) {
    this.#queue = this.#queue.then(step).catch(reportError);
  }

  async #see(picture) {
    await speak(picture.choices.lang);
    const before = this.picture;
    // A sheet belongs to one game, and must not hide a vote.
    const voteOpens = picture.game?.dispute?.voters.length && !before?.game?.dispute?.voters.length;
    if (voteOpens || before?.game?.book !== picture.game?.book) this.#sheet = null;
    Object.assign(this, { picture, received: performance.now() });
    this.#state = "online";
    this.draw();
    announce(before, picture);
  }

  #lose(state) {
    if (state === "gone" && keys.get(this.code, this.name) === this.token)
      keys.forget(this.code, this.name);
    this.#state = state;
    this.draw();
  }
}
