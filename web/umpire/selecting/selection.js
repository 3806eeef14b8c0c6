const same = (these, those) => these.length === those.length && these.every((id) => those.includes(id));

/** The units that a ruling would be about, and their targets, by id. While `adding`, taps join the units. */
export class Selection {
  constructor(units = [], targets = [], adding = false) {
    this.units = units;
    this.targets = targets;
    this.adding = adding;
  }

  /** The selection after a tap on these units, or with none on bare ground. */
  after(ids, adding = false) {
    if (ids.length === 0) return new Selection();
    if (adding || this.adding) return this.#toggling(ids);
    if (same(ids, this.units) && this.targets.length === 0) return new Selection();
    const tapsOwn = ids.some((id) => this.units.includes(id));
    if (this.units.length === 0 || tapsOwn || same(ids, this.targets)) return new Selection(ids);
    return new Selection(this.units, ids);
  }

  withAdding(adding) {
    return new Selection(this.units, this.targets, adding);
  }

  #toggling(ids) {
    const without = (list) => list.filter((id) => !ids.includes(id));
    const units = ids.every((id) => this.units.includes(id)) ? without(this.units) : [...without(this.units), ...ids];
    return units.length ? new Selection(units, without(this.targets), this.adding) : new Selection();
  }
}
