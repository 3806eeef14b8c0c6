import { facts } from "./facts.js";
import { sideMark } from "./icons.js";
import { given, html } from "./lit.js";
import { capital, nameOf } from "./words.js";

/** How old her knowledge of a unit is, and where it came from. */
function asOf({ time, source, report }) {
  if (!time) return "";
  return source || report ? `Reported at ${time}${source ? ` by ${source}` : ""}` : `Last seen at ${time}`;
}

/** What a seat that is not the umpire knows of a unit. */
export const particulars = (unit) =>
  html`<div class="particulars">
    <h2>${sideMark(unit.side)}${unit.words ? capital(unit.words) : nameOf(unit)}</h2>
    ${[unit.condition, asOf(unit)].map((line) => given(line, (words) => html`<p class="aside">${words}</p>`))}
    ${facts(unit.attrs)}
  </div>`;
