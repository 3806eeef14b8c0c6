import { given, html } from "../page/lit.js";
import { lineage } from "../page/troops.js";
import { seatName } from "../page/words.js";

/** A seat and a unit may have the same name, so a choice of either is `seat:NAME` or `unit:ID`. */
export const choiceOf = ({ seat, unit }) => (seat ? `seat:${seat}` : unit ? `unit:${unit}` : "");

export function chosen(choice) {
  const [, what, name] = choice.match(/^(seat|unit):(.*)$/s) ?? [];
  return what ? { [what]: name } : {};
}

/** A list of commanders, and of bodies and units. `none` names the choice of none of them. */
export function addresseeList(view, { label, none, seats, side, value, onChange }) {
  const option = (choice, text) => html`<option value=${choice} .selected=${choice === value}>${text}</option>`;
  const ofSide = (one) => one.name && (!side || one.side === side);
  const troops = (one) => option(choiceOf({ unit: one.id }), one.name);
  const tree = (body) =>
    lineage(view, body)
      .map(({ name }) => name)
      .toReversed()
      .join("/");
  const bodies = view.bodies
    .filter(ofSide)
    .toSorted((a, b) => `${a.side}${tree(a)}`.localeCompare(`${b.side}${tree(b)}`));
  const groups = {
    Commanders: seats.map(({ seat }) => option(choiceOf({ seat }), seatName(seat))),
    Bodies: bodies.map(troops),
    Units: view.units.filter(ofSide).map(troops),
  };
  return html`<label class="addressee"><span>${label}</span>
    <select @change=${({ target }) => onChange(target.value)}>
      ${option("", none)}
      ${Object.entries(groups).map(([title, options]) => given(options, () => html`<optgroup label=${title}>${options}</optgroup>`))}
    </select>
  </label>`;
}

export const sealField = (value, onChange) =>
  html`<label class="addressee"><span>Sealed until</span>
    <input type="time" .value=${value} @change=${({ target }) => onChange(target.value)} />
  </label>`;
