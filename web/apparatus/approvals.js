import { button, given, html, repeat } from "../page/lit.js";
import { perPage } from "../page/per-page.js";
import { capital } from "../page/words.js";
import { Fetched } from "./fetched.js";

const LIST_EVERY_MS = 2000;
const APPROVE = { serial: "Use", camera: "Use for the table", "dice-camera": "Use for the dice" };
const IN_USE = { serial: "In use", camera: "Watches the table", "dice-camera": "Watches the dice" };

const offersOf = perPage((page) => new Fetched(page, "devices", LIST_EVERY_MS));

/** The ports and cameras of the game's computer, each to approve or forget with a tap. */
export function approvals(page) {
  const offers = offersOf(page);
  const line = ({ id, title, uses, use, fixed }) => {
    const choose = (label, chosen) => button(label, () => offers.change({ id, use: chosen }), { disabled: page.busy });
    const notes = [IN_USE[use], fixed, use && !fixed && uses.length === 0 && "not plugged in"].filter(Boolean);
    const choices = () => (use ? choose("Forget", null) : uses.map((one) => choose(APPROVE[one], one)));
    return html`<li>
      <div><strong>${title}</strong><p class="aside">${capital(notes.join(", ")) || "Not in use"}</p></div>
      ${given(!fixed, () => html`<div class="row">${choices()}</div>`)}
    </li>`;
  };
  const list = (found) =>
    html`<ul class="lines offers">${repeat(found, ({ id }) => id, line)}</ul>
      <p class="aside">Only what you choose is opened, now and at each start. Opening a port resets the board on it.</p>`;
  return html`<h2 class="rubric">Ports and cameras</h2>
    ${given(offers.problem, (problem) => html`<p class="remark">${problem}</p>`)} ${given(offers.value, list)}
    ${given(offers.value?.length === 0, () => html`<p class="empty">None is on offer. Plug one in, and it appears here. The demo keeps to its own.</p>`)}`;
}
