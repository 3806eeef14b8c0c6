import { onMap, sidesOf } from "../../page/troops.js";
import { capital, figure, nameOf, spoken } from "../../page/words.js";

export const sheetOf = (view, unit) => view.panels.sheets[unit.id];

export const ships = (view) => view.units.filter((unit) => onMap(unit) && sheetOf(view, unit));

/** The sides with a captain who has yet to say that she is done. */
export const sidesAwaited = (view) => sidesOf(ships(view).filter(({ attrs }) => !attrs.done));

export const unitOf = (view, id) => view.units.find((unit) => unit.id === id);

/** An enemy has no name, but a class and a number. */
export const called = (view, unit) => unit.name ?? sheetOf(view, unit)?.called ?? nameOf(unit);

const IN_PUBLIC = /\b[Aa] \p{Lu}\S* [a-z]+|\p{Lu}\S* [a-z]+ No\. \d+/gu;

/** Reports are written for both sides, and so call a ship by her class. This puts in the names that the seat knows. */
export function withNames(view, text) {
  const inPublic = ({ side, kind, attrs }) =>
    attrs.number ? `${side} ${kind} no. ${attrs.number}` : `a ${side} ${kind}`;
  const named = view.units.filter((unit) => unit.name && "speed" in unit.attrs);
  return text.replace(IN_PUBLIC, (said) => named.find((ship) => inPublic(ship) === said.toLowerCase())?.name ?? said);
}

export const phaseName = (phase) => capital(spoken(phase));

export const whole = (number) => figure(Math.round(number));
