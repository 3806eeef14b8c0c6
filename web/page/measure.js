import { figure } from "./words.js";

const MM_A_PACE = 750;

/** The game's commands count in paces, and its pages in the rule set's own unit, which may be yards. */
export function measureOf({ rules: { distance }, map }) {
  // Rounded, or a game in paces would send 299.99999 for 300.
  const perPace = Number(((MM_A_PACE * distance.per_mm) / map.scale).toFixed(4));
  const fromPaces = (paces) => Math.round(paces * perPace * 100) / 100;
  return {
    name: distance.name,
    fromPaces,
    toPaces: (length) => length / perPace,
    inWords: (paces) => `${figure(Math.round(paces * perPace))} ${distance.name}`,
  };
}
