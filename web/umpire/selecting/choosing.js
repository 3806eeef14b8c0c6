import { bodyById, branchesOf, idsOf, membersOf, namesOf, standingOf, unitsById } from "../../page/troops.js";
import { Station } from "../../table/station.js";
import { Selection } from "./selection.js";

/** A station at which whole bodies can be selected, and their targets. */
export class Choosing extends Station {
  selection = new Selection();
  /** The body that he selected by name. Its troops alone would not tell it from one that holds nothing else. */
  #bodyId = null;

  get chosen() {
    return unitsById(this.view, this.selection.units);
  }

  get targets() {
    return unitsById(this.view, this.selection.targets);
  }

  /** The selection as the highest units and bodies that make it up. */
  get branches() {
    const named = bodyById(this.view, this.#bodyId);
    return named ? [named] : branchesOf(this.view, this.chosen);
  }

  /** The body that is selected, if the selection is just one. */
  get body() {
    const { branches } = this;
    return branches.length === 1 ? bodyById(this.view, branches[0].id) : undefined;
  }

  get chosenName() {
    return this.body?.name ?? namesOf(this.view, this.chosen);
  }

  pick(blocks, event) {
    const ids = idsOf(blocks);
    const selection = this.selection.after(ids, event.shiftKey);
    const justThese = selection.targets.length === 0 && selection.units.join() === ids.join();
    const labelled = justThese ? event.target.closest("[data-body]")?.dataset.body : null;
    this.adopt(selection, selection.units === this.selection.units ? this.#bodyId : labelled);
  }

  /** Selects a unit or a body. */
  selectBranch(one) {
    const body = bodyById(this.view, one?.id);
    if (!body) return this.select(one ? [one] : []);
    const standing = standingOf(this.view, body);
    this.adopt(new Selection(idsOf(standing.length ? standing : membersOf(this.view, body))), body.id);
  }

  select(units, targets = []) {
    this.adopt(new Selection(idsOf(units), idsOf(targets)));
  }

  adopt(selection, bodyId = null) {
    this.#bodyId = bodyId;
    const selectedId = selection.units.length === 1 ? selection.units[0] : null;
    this.set({ selection, selectedId, queueRaised: false });
    this.rewindQueue();
  }
}
