const fields = new WeakMap();

const keyOf = ({ units }) => JSON.stringify(units);

export const keptTables = (view) => Object.values(view.attrs?.club_tables ?? {});

export const hasRanges = (table) => table.columns.some(({ paces }) => paces);

/** The whole field's fire on this desk, brought up to date with its view. */
export function fieldFire(desk) {
  if (!fields.has(desk)) fields.set(desk, new FieldFire(desk));
  return fields.get(desk).follow();
}

/** Who fires on whom in this move: the server's proposal, and the umpire's changes to it. */
class FieldFire {
  /** Whether the lines answer the game as it now stands. No dice are thrown for any that do not. */
  fresh = false;
  offered = null;
  problem = null;
  #desk;
  #proposed = [];
  #listed = [];
  /** By each line's firers: `struck`, another `target`, or `split`. */
  #edits = new Map();
  #unfolded = null;
  #view = null;
  #standing = null;
  #asked = 0;

  constructor(desk) {
    this.#desk = desk;
  }

  /** The procedures by which the whole field can fire in this game. */
  get procedures() {
    const { page, view } = this.#desk;
    const usable = ({ name }) => name !== "table" || keptTables(view).some(hasRanges);
    return page.setup.procedures.filter((one) => one.whole_field && usable(one));
  }

  get procedure() {
    const chosen = this.#desk.page.memory.get("field-fire");
    return this.procedures.find(({ name }) => name === chosen) ?? this.procedures[0];
  }

  get lines() {
    return this.#listed.map((line) => ({ ...line, struck: this.#edits.get(keyOf(line))?.struck ?? line.struck }));
  }

  get firing() {
    return this.lines.filter(({ struck }) => !struck);
  }

  get command() {
    return this.#command(this.lines.map(asSent));
  }

  /** A firefight that goes on is shown unasked. A game that names a `firePhase` shows the lines then, and only then. */
  get unfolded() {
    const { page, view } = this.#desk;
    if (page.game.firePhase) return this.#unfolded ?? view.phase === page.game.firePhase;
    return this.#unfolded ?? this.#proposed.some(({ kept, struck }) => kept && !struck);
  }

  /** Whether the lines are before his eyes, with nothing else in hand. */
  get inHand() {
    const { view, draft, chosen } = this.#desk;
    return this.unfolded && this.#listed.length > 0 && !view.pending && !draft && chosen.length === 0;
  }

  /** The first request for dice. Lines that take another kind of die are asked for afterwards. */
  get question() {
    const throwing = this.firing.filter(({ dice }) => dice);
    const sides = throwing[0]?.sides;
    const end = throwing.findIndex((line) => line.sides !== sides);
    const dice = throwing.slice(0, end < 0 ? undefined : end).reduce((sum, line) => sum + line.dice, 0);
    return { prompt: "", dice, sides };
  }

  follow() {
    const { view } = this.#desk;
    if (view === this.#view) return this;
    if (view.turn !== this.#view?.turn) {
      this.#edits.clear();
      this.#unfolded = null;
    }
    if (this.#desk.page.game.firePhase && view.phase !== this.#view?.phase) this.#unfolded = null;
    this.#view = view;
    const troops = view.units.map(({ known_by, ...unit }) => unit);
    const standing = JSON.stringify([view.turn, troops, view.attrs, view.edition, view.rulings.at(-1)]);
    if (standing !== this.#standing) this.#ask(true);
    this.#standing = standing;
    return this;
  }

  unfold(unfolded) {
    this.#unfolded = unfolded;
    this.#desk.set({ queueRaised: unfolded });
  }

  use({ name }) {
    this.#desk.page.remember("field-fire", name);
    this.#ask(true);
  }

  strike(lines, struck) {
    for (const line of lines) this.#edit(line, { struck });
    this.offered = null;
    this.#desk.page.draw();
  }

  retarget(line, target) {
    this.#edit(line, { target, struck: false });
    this.#ask(false);
  }

  split(line) {
    this.#edit(line, { split: true });
    this.#ask(false);
  }

  /** With no `dice` the ruling is left pending, for the tray. */
  async fire(dice) {
    if (!(await this.#desk.change({ ...this.command, dice }))) return;
    this.#unfolded = null;
    this.#desk.rewindQueue();
  }

  #edit(line, change) {
    this.#edits.set(keyOf(line), { ...this.#edits.get(keyOf(line)), ...change });
  }

  #command(lines) {
    return { type: "rule", procedure: this.procedure.name, lines };
  }

  #edited(line) {
    const { split, target, struck = line.struck } = this.#edits.get(keyOf(line)) ?? {};
    if (split) return line.units.flatMap((id) => this.#edited({ units: [id], targets: [], struck }));
    return [asSent({ units: line.units, targets: target ? [target] : line.targets, struck })];
  }

  async #ask(anew) {
    const asked = ++this.#asked;
    const { page } = this.#desk;
    const preview = (lines) => (this.procedure ? page.api.post("preview", this.#command(lines)) : { lines: [] });
    this.fresh = false;
    try {
      let answer = anew || this.problem ? await preview("all") : null;
      const proposed = answer?.lines ?? this.#proposed;
      this.#proposed = asked === this.#asked ? proposed : this.#proposed;
      const changed = proposed.some((line) => this.#edits.has(keyOf(line)));
      if (changed || !answer) answer = await preview(proposed.flatMap((line) => this.#edited(line)));
      if (asked !== this.#asked) return;
      this.#listed = answer.lines;
      Object.assign(this, { fresh: true, offered: answer.offered, problem: null });
    } catch (failure) {
      if (asked !== this.#asked) return;
      // An edit may name troops that are gone.
      this.#edits.clear();
      this.#standing = null;
      this.problem = failure.message;
    }
    page.draw();
  }
}

const asSent = ({ units, targets, struck }) => ({ unit: units, target: targets.length ? targets : undefined, struck });
