import { sideMark } from "../../page/icons.js";
import { given, html } from "../../page/lit.js";
import { reveal } from "../../page/reveal.js";
import { namesOf, unitsById } from "../../page/troops.js";
import { working } from "../../page/working.js";
import { face } from "./dice.js";

export const foldedWorking = (lines) =>
  given(lines, () => html`<details @toggle=${reveal}><summary>Working</summary>${working(lines)}</details>`);

export const named = (view, units) => given(units, () => html`${sideMark(units[0].side)}${namesOf(view, units)}`);

export const parties = (view, { units, targets }, word = "against") =>
  given(
    units,
    () => html`<p class="parties">
      ${named(view, unitsById(view, units))} ${given(targets, () => html`<em>${word}</em> ${named(view, unitsById(view, targets))}`)}
    </p>`,
  );

const whoOnWhom = (view, { units, targets }) =>
  [units, targets]
    .filter((ids) => ids.length)
    .map((ids) => namesOf(view, unitsById(view, ids)))
    .join(" on ");

/** A ruling that has been made: one line, with the rest a tap away. */
export const result = (view, ruling) =>
  html`<details class="card result">
    <summary>
      <span><small>${ruling.time} · ${ruling.title}${given(ruling.units, () => ` · ${whoOnWhom(view, ruling)}`)}</small> ${ruling.summary}</span>
      <span class="faces">${ruling.dice.map(face)}</span>
    </summary>
    ${parties(view, ruling)}${working(ruling.working)}
  </details>`;
