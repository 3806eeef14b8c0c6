import { form, listFirst, nameField, submitButton } from "../page/forms.js";
import { button, given, html, keyed } from "../page/lit.js";
import { sidesOf } from "../page/troops.js";
import { capital, seatName } from "../page/words.js";
import { savePicture } from "../replay/way-in.js";

const SCREENS = { nothing: "No troops", seen: "Troops that their enemy sees", everything: "All troops" };

/** What the umpire can do with the seat that he has chosen. `onNewLink(seat)` shows its code. */
export function seatControls(page, { seat, role, revoked, shows, watches }, onNewLink) {
  const disabled = page.busy;
  const give = async (type) => (await page.send({ type, seat })) && onNewLink(seat);
  const first = page.setup.seats.find((one) => one.role === "umpire").seat === seat;
  const ending = () =>
    html`<details>
      <summary class="aside">Hand over or revoke</summary>
      <p class="aside">Either way the present link stops working. The seat keeps all that it knows.</p>
      <div class="row">
        ${button("Hand over, with a new link", () => give("hand-over-seat"), { disabled })}
        ${given(!first, () => button(role === "player" ? "Revoke, and play it myself" : "Revoke", () => give("revoke-seat"), { disabled }))}
      </div>
    </details>`;
  const vacant = () =>
    html`<p>Nobody holds this seat.</p>
      <div class="row">${button("Give it a new link", () => give("hand-over-seat"), { disabled })}</div>`;
  return [
    given(role === "spectator", () => screenChoice(page, seat, watches ? `commander ${watches}` : shows)),
    given(role === "player", () => html`<div class="row">${savePicture(page, seat)}</div>`),
    given(seat !== page.setup.seat, () => keyed(seat, revoked ? vacant() : ending())),
  ];
}

function screenChoice(page, seat, now) {
  const commanders = page.view.commanders.map((one) => [`commander ${one.seat}`, `What ${seatName(one.seat)} knows`]);
  const choose = ({ target }) => {
    const [, shows, commander] = target.value.match(/^(\S+) ?(.+)?$/);
    page.send({ type: "screen", seat, shows, commander });
  };
  const option = ([value, text]) => html`<option value=${value} .selected=${value === now}>${text}</option>`;
  return html`<label class="addressee"><span>This screen shows</span>
    <select @keydown=${listFirst} @change=${choose}>${[...Object.entries(SCREENS), ...commanders].map(option)}</select>
  </label>`;
}

export function newSeat(page, onNewLink) {
  const sides = sidesOf(page.view.commanders);
  const add = async ({ name: title, role: choice }, fields) => {
    const [, role, side] = choice.match(/^(\S+) ?(.+)?$/);
    const name = title
      .toLowerCase()
      .replace(/[^\p{L}\p{N}]+/gu, "-")
      .replace(/^-|-$/g, "")
      .slice(0, 40);
    if (!(await page.send({ type: "add-seat", name, title, role, side }))) return;
    fields.reset();
    onNewLink(name);
  };
  const roles = [
    ...sides.map((side) => [`player ${side}`, `Commander for ${capital(side)}`]),
    ["umpire", "Umpire"],
    ["spectator", "Spectator's screen"],
  ];
  const fields = [
    nameField("Its name"),
    html`<label class="field"><span>Its part</span>
      <select name="role">${roles.map(([value, text]) => html`<option value=${value}>${text}</option>`)}</select>
    </label>`,
    submitButton("Add the seat", page.busy),
  ];
  return html`<h2 class="rubric">Another seat</h2>${form("New seat", "inline new-seat", add, fields)}
    <p class="aside">Give a new commander her troops with Organise, on their card.</p>`;
}
