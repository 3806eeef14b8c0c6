import { button, given, html } from "../../page/lit.js";
import { entry } from "./fields.js";
import { Plot } from "./plot.js";

const GIVEN_AS = { steam: "Steam", torpedo: "Lay the torpedo", fly: "Fly there", "lay-mine": "Lay the mine" };
const HAS_ITS_OWN_PLACE = ["steam", "salvo", "done"];
const CAUTIONS = {
  "lay-mine": "A mine goes off under your own ships too.",
  torpedo: "It hits the first ship on its strip, yours too.",
};

/** Every order to a ship or an aircraft but gunfire. `plot` is the one that is being laid off, if any. */
export function handling(page, unit, plot, { replot, cancel, give }) {
  const disabled = page.busy;
  const flies = unit.kind === "aircraft";
  const offered = page.view.actions.filter(
    ({ unit: id, command: { type } }) =>
      [null, unit.id].includes(id) && !HAS_ITS_OWN_PLACE.includes(type) && !(type === "fly" && flies),
  );
  const offer = ({ label, command, needs_point }) =>
    button(label, () => (needs_point ? replot(new Plot(page, unit, command)) : page.send(command)), { disabled });
  const height = (feet) => Object.assign(plot.command, { height_ft: feet || null });
  return html`${plot?.sliders()}
    ${given(plot?.command.type === "fly", () => entry("Height, feet", plot.command.height_ft ?? unit.attrs.height_ft, height))}
    <div class="row">
      ${given(plot, () => button(GIVEN_AS[plot.command.type], give, { look: "primary", disabled }))}
      ${plot && !plot.steaming && !flies ? button("Cancel", cancel) : offered.map(offer)}
    </div>
    ${given(plot?.crossesOwnMine, () => html`<p class="warning" role="status">That course crosses your own mine.</p>`)}
    ${given(plot, () => html`<p class="aside">Tap the chart, or use the sliders. ${CAUTIONS[plot.command.type]}</p>`)}`;
}
