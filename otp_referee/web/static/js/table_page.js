// @ts-check
// An open page at a table: the latest picture, what is open on the screen, and the way to act.

/** @import { Game, Picture, Sheet } from "./types.js" */
import { keepAwake } from "./awake.js";
import { announce, toast } from "./crier.js";
import { draw, h } from "./dom.js";
import { keys } from "./keys.js";
import { Link } from "./link.js";
import { Microphone } from "./microphone.js";
import { button } from "./parts/controls.js";
import { notice } from "./screens/notice.js";
import { through } from "./secure.js";
import { speak, t } from "./words.js";

const dialog = /** @type {HTMLDialogElement} */ (document.getElementById("sheet"));

export class TablePage {
  /** When the picture came, for the silence clock. */
  received = 0;
  /** @type {((at: TablePage) => void) | undefined} Called after the first picture. */
  onceSeated;
  /** @type {Picture | null} */
  #picture = null;
  #state = "offline";
  /** @type {(() => Sheet | false) | null} */
  #sheet = null;
  /** @type {(() => void) | undefined} */
  #onClose;
  #queue = Promise.resolve();

  /**
   * @param {string} code
   * @param {string | null} name The player's. The table screen's is empty, and an onlooker has none.
   * @param {(at: TablePage) => unknown} screen Describes the page.
   */
  constructor(code, name, screen) {
    this.code = code;
    this.name = name ?? "";
    this.screen = screen;
    this.looking = name === null;
    this.hosting = name === "";
    this.token = (this.looking ? sessionStorage.getItem("key") : keys.get(code, this.name)) ?? "";
    this.microphone = new Microphone(this);
    const hello = { token: this.token, look: this.looking };
    this.link = new Link(code, hello, {
      onPicture: (/** @type {Picture} */ picture) => this.#inTurn(() => this.#see(picture)),
      onState: (/** @type {string} */ state) => this.#inTurn(() => this.#lose(state)),
    });
    dialog.onclose = () => {
      document.body.append(document.getElementById("toast") ?? "");
      if (!dialog.open) this.close();
    };
    this.draw();
  }

  /** A screen is only described once there is a picture, and a game's screens once there is one. */
  get picture() {
    return /** @type {Picture} */ (this.#picture);
  }

  get game() {
    return /** @type {Game} */ (this.picture.game);
  }

  get names() {
    return this.picture.game?.players ?? this.picture.seats.map((seat) => seat.name);
  }

  /**
   * The answer or, once the refusal has been shown, null. The request says which moment of which
   * game was on the screen, and the server refuses it if that has made it mean something else.
   * @param {string} kind
   * @param {object} fields
   * @returns {Promise<any>}
   */
  async act(kind, fields = {}) {
    const { name = "", moment = null } = this.picture.game ?? {};
    const answer = await this.link.request({ do: kind, game: name, seen: moment, ...fields });
    if (answer?.type === "done") return answer;
    toast(answer?.message ?? t("unsent"));
    return null;
  }

  /**
   * As `act`, from a sheet, which closes unless the move is refused.
   * @param {string} kind
   * @param {object} [fields]
   */
  async finish(kind, fields) {
    const sheet = this.#sheet;
    const answer = await this.act(kind, fields);
    if (answer && this.#sheet === sheet) this.close();
    return answer;
  }

  /**
   * @param {(() => Sheet | false) | null} sheet Asked again at every drawing, until it gives none.
   * @param {() => void} [onClose] Called once no sheet is open, or one that does not share it.
   */
  open(sheet, onClose) {
    if (onClose !== this.#onClose) this.#onClose?.();
    this.#sheet = sheet;
    this.#onClose = onClose;
    this.draw();
  }

  close() {
    this.open(null);
  }

  /** @returns {void} */
  draw() {
    const lost = this.#state === "gone" || this.#state === "replaced";
    const banner = this.#state === "offline" && this.#banner();
    keepAwake(!lost && Boolean(this.#picture?.game && !this.game.winner));
    const page = lost ? notice(t(this.#state)) : [this.#picture && this.screen(this), banner];
    const sheet = !lost && this.#sheet?.();
    if (this.#sheet && !sheet) return this.close();
    draw(document.getElementById("app"), page);
    if (sheet) {
      const options = { icon: "cross", label: t("close"), look: "bare" };
      const close = button(null, () => this.close(), options);
      const head = h("header", h("h2", { id: "sheet-title" }, sheet.title), close);
      draw(dialog.firstChild, [head, sheet.body]);
      if (!dialog.open) dialog.showModal();
    } else if (dialog.open) dialog.close();
    else draw(dialog.firstChild, []);
  }

  #banner() {
    // A browser may show a page past its warning, and still refuse that page's socket.
    const isStuck = !this.#picture && location.protocol === "https:";
    const back = isStuck && h("a", { href: through("http", this.token) }, t("microphone.back"));
    return h("p.banner", { role: "status" }, t("offline"), " ", back);
  }

  /**
   * A picture may wait for its language's words, and the next must not overtake it.
   * @param {() => void | Promise<void>} step
   */
  #inTurn(step) {
    this.#queue = this.#queue.then(step).catch(reportError);
  }

  /** @param {Picture} picture */
  async #see(picture) {
    await speak(picture.choices.lang);
    const before = this.#picture;
    if (picture.me && picture.me !== this.name) this.#rename(picture.me);
    this.#picture = picture;
    this.received = performance.now();
    // Drawing again for nothing could disturb a menu that is open.
    if (this.#state === "online" && before && gist(before) === gist(picture)) return;
    this.#state = "online";
    // A sheet belongs to one game, and must not hide a vote.
    const voteOpens = picture.game?.dispute?.voters.length && !before?.game?.dispute?.voters.length;
    if (voteOpens || before?.game?.name !== picture.game?.name) this.close();
    else this.draw();
    announce(before, picture);
    if (!before) this.onceSeated?.(this);
  }

  /** @param {string} name */
  #rename(name) {
    keys.forget(this.code, this.name);
    keys.keep(this.code, name, this.token);
    this.name = name;
    history.replaceState(null, "", `?as=${encodeURIComponent(name)}`);
  }

  /** @param {string} state */
  #lose(state) {
    if (state === "gone" && keys.get(this.code, this.name) === this.token)
      keys.forget(this.code, this.name);
    this.#state = state;
    this.draw();
  }
}

/** All of a picture but its clock, which the candle reads by itself. */
function gist(/** @type {Picture} */ picture) {
  return JSON.stringify(picture, (key, value) => (key === "quiet" ? null : value));
}
