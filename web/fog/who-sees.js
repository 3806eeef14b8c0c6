import { sideMark } from "../page/icons.js";
import { button, given, html } from "../page/lit.js";
import { reveal } from "../page/reveal.js";
import { idsOf, onMap } from "../page/troops.js";
import { capital, seatName } from "../page/words.js";
import { Composer } from "../post/composer.js";

/** For the selection's card: his word on what each commander sees of these troops, and who rides with them. */
export function sightAndCommand(desk) {
  const { view, branches, page } = desk;
  const standing = desk.chosen.filter(onMap);
  const [only] = branches.length === 1 ? branches : [];
  const disabled = page.busy;
  const line = ({ seat, side, shown }) => {
    const hers = standing.some((unit) => unit.side === side);
    const way = (how) => {
      const pressed = standing.every(({ id }) => shown[id] === how);
      const command = { type: "show", seat, units: idsOf(standing), how: pressed ? null : how };
      return button(capital(how), () => desk.change(command), { pressed, disabled });
    };
    return given(
      !hers || view.apart,
      () => html`<li><span>${sideMark(side)}${seatName(seat)}</span>
        <div class="segments" role="group" aria-label="For ${seatName(seat)}">${(hers ? ["reveal"] : ["reveal", "blur", "hide"]).map(way)}</div>
      </li>`,
    );
  };
  const ride = ({ seat, station }) => {
    const pressed = station === only.id;
    return button(
      `${seatName(seat)} rides with them`,
      () => desk.change({ type: "station", seat, unit: pressed ? null : only.id }),
      { pressed, disabled },
    );
  };
  const commanders = () => view.commanders.filter(({ side }) => side === only.side);
  return given(
    standing,
    () => html`<details class="fog" @toggle=${reveal}>
      <summary class="aside">Sight and reports</summary>
      <ul class="lines">${view.commanders.map(line)}</ul>
      ${given(only && commanders(), (ours) => html`<div class="row">${button("Draft their report", () => Composer.reportFrom(desk, only), { disabled })}${ours.map(ride)}</div>`)}
    </details>`,
  );
}

/** What he has hidden or blurred stays so, and must not be forgotten. */
export function overridesLine(desk, { seat, shown }) {
  const units = Object.keys(shown).filter((id) => shown[id] !== "reveal");
  const lift = () => desk.change({ type: "show", seat, units });
  return given(
    units,
    () => html`<div class="row spread unbroken">
      <p class="aside">You hide or blur ${units.length} of the enemy's blocks for ${seatName(seat)}.</p>
      ${button("Lift", lift, { look: "bare link", disabled: desk.page.busy })}
    </div>`,
  );
}
