import { listed, nameOf } from "./words.js";

export const onMap = (unit) => typeof unit.x_mm === "number";

export const onTop = (unit) => !unit.attrs?.under;

export const idsOf = (some) => some.map(({ id }) => id);

export const sidesOf = (some) => [...new Set(some.map(({ side }) => side))];

export const unitsById = (view, ids) => ids.flatMap((id) => view.units.find((unit) => unit.id === id) ?? []);

/** Every unit under a body, at any depth. */
export function membersOf(view, body) {
  const branches = view.bodies.filter((other) => other.parent === body.id);
  const leaves = view.units.filter((unit) => unit.parent === body.id);
  return [...leaves, ...branches.flatMap((branch) => membersOf(view, branch))];
}

/** Units under the body that each belongs to directly. One that belongs to none is a group by itself. */
export function groupByBody(view, units) {
  const groups = new Map();
  for (const unit of units) {
    const body = view.bodies.find((one) => one.id === unit.parent);
    const id = body?.id ?? unit.id;
    if (!groups.has(id)) groups.set(id, { id, name: body?.name ?? nameOf(unit), side: unit.side, units: [] });
    groups.get(id).units.push(unit);
  }
  return [...groups.values()];
}

/** What to call some units: their body's name, if they are the whole of it. */
export function namesOf(view, units) {
  const isWhole = (body) => {
    const members = membersOf(view, body).filter(onMap);
    return members.length === units.length && members.every((member) => units.includes(member));
  };
  const body = units.length > 1 && view.bodies.find(isWhole);
  if (body) return body.name;
  return units.length > 3 ? `${nameOf(units[0])} and ${units.length - 1} more` : listed(units.map(nameOf));
}

export const bodyById = (view, id) => view.bodies.find((body) => body.id === id);

/** A body or a unit. */
export const branchById = (view, id) => [...view.bodies, ...view.units].find((one) => one.id === id);

/** A unit or body, and then each body that it lies in. */
export const lineage = (view, one) => (one ? [one, ...lineage(view, bodyById(view, one.parent))] : []);

export const commanderOf = (view, one) => lineage(view, one).find(({ seat }) => seat)?.seat ?? null;

/** A unit, or a body's members, as far as they are on the map. */
export const standingOf = (view, one) => (view.bodies.includes(one) ? membersOf(view, one) : [one]).filter(onMap);

/** These units, with a body in place of its members wherever it has several on the map and all are here. */
export function branchesOf(view, units) {
  const here = new Set(units);
  const sizes = new Map();
  const wholeSize = (body) => {
    if (!sizes.has(body)) {
      const members = standingOf(view, body);
      sizes.set(body, members.every((member) => here.has(member)) ? members.length : 0);
    }
    return sizes.get(body);
  };
  const largest = (unit) => {
    const whole = lineage(view, unit).filter((one) => one !== unit && wholeSize(one) > 1);
    return whole.find((body) => wholeSize(body) === wholeSize(whole.at(-1))) ?? unit;
  };
  return [...new Set(units.map(largest))];
}

/** The lowest body that holds all of these units and bodies, if any does. */
export function bodyAbove(view, branches) {
  const [first = [], ...others] = branches.map((one) => lineage(view, one).slice(1));
  return first.find((body) => others.every((bodies) => bodies.includes(body)));
}
