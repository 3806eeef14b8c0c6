import { onMap } from "../../page/troops.js";
import { capital, figure, nameOf, spoken } from "../../page/words.js";

export const sheetOf = (view, unit) => view.panels.sheets[unit.id];

export const ships = (view) => view.units.filter((unit) => onMap(unit) && sheetOf(view, unit));

export const unitOf = (view, id) => view.units.find((unit) => unit.id === id);

/** An enemy has no name, but a class and a number. */
export const called = (view, unit) => unit.name ?? sheetOf(view, unit)?.called ?? nameOf(unit);

export const phaseName = (phase) => capital(spoken(phase));

export const whole = (number) => figure(Math.round(number));
