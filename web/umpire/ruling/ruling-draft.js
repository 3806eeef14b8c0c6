const TYPING_PAUSE_MS = 200;
const PLAIN_NUMBER = /^\s*-?\d+(\.\d+)?\s*$/;

/** A ruling being drawn up: the arguments that the umpire has changed, and the server's preview of the whole. */
export class RulingDraft {
  /** His own values, as typed. */
  changes = {};
  preview = null;
  /** The command that the preview answers. */
  previewed = null;
  /** Whether the preview answers what is now typed. No ruling is made on one that does not. */
  fresh = false;
  #asked = 0;
  #timer;
  #previewedView = null;

  constructor(page, procedure, units, targets) {
    this.page = page;
    this.procedure = procedure;
    this.units = units;
    this.targets = targets;
  }

  get command() {
    const named = this.procedure.form.filter(({ name }) => (this.changes[name] ?? "") !== "");
    return {
      type: "rule",
      procedure: this.procedure.name,
      unit: this.units.length ? this.units : undefined,
      target: this.targets.length ? this.targets : undefined,
      args: Object.fromEntries(named.map((field) => [field.name, argument(field, this.changes[field.name])])),
    };
  }

  valueOf(field) {
    return this.changes[field.name] ?? this.preview?.args?.[field.name] ?? field.default;
  }

  isFromTheMap({ name }) {
    return Boolean(this.preview?.working?.some((line) => line.argument === name));
  }

  /** With `value` undefined, the field goes back to what the map gives. */
  change({ name }, value) {
    this.changes = { ...this.changes, [name]: value };
    this.fresh = false;
    this.#asked += 1;
    clearTimeout(this.#timer);
    this.#timer = setTimeout(() => this.#ask(), TYPING_PAUSE_MS);
    this.page.draw();
  }

  /** Previews it again if the game has changed under it. */
  follow(view) {
    if (view === this.#previewedView) return;
    this.#previewedView = view;
    this.#ask();
  }

  async #ask() {
    const asked = ++this.#asked;
    const failed = (failure) => ({ args: this.preview?.args, working: [], problem: failure.message });
    const { command } = this;
    const preview = await this.page.api.post("preview", command).catch(failed);
    if (asked !== this.#asked) return;
    this.preview = preview;
    this.previewed = command;
    this.fresh = true;
    this.page.draw();
  }
}

// Anything but a plain number, such as 7/8, goes as typed for the server to read or refuse.
const argument = (field, value) => (field.control === "number" && PLAIN_NUMBER.test(value) ? Number(value) : value);
