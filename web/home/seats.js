import { sideMark } from "../page/icons.js";
import { button, given, html } from "../page/lit.js";
import { seatName } from "../page/words.js";
import { joinHelp } from "./join-help.js";
import { secretsWarning } from "./parts.js";

/** The open game's seats. Whoever scans a code holds that seat, so they are shown one at a time. */
export const seats = (owner) =>
  html`<ul class="lines" aria-label="Seats">${owner.view.seats.map((one) => seat(owner, one))}</ul>
    ${joinHelp()}`;

function seat(owner, { seat, role, side, title, url, qr, connected }) {
  const what = `seat ${seat}`;
  const shown = owner.asked === what;
  const warned = `warning ${seat}`;
  const toggle = () => owner.ask(role === "umpire" && !shown ? warned : what);
  return html`<li>
      <span>${sideMark(side)}${seatName(seat)}</span>
      <span class=${connected ? "connected" : "aside"}>${connected ? "connected" : "not connected"}</span>
      ${button(shown ? "Hide code" : "Show code", toggle, { look: "bare" })}
    </li>
    ${given(owner.asked === warned, () => html`<li>${secretsWarning(owner, warned, what)}</li>`)}
    ${given(
      shown,
      () => html`<li><figure class="qr asked-for">
        <img src=${qr} alt="QR code for ${title}" />
        <figcaption>For its holder alone: <strong>${title}</strong><a href=${url} target="_blank" rel="noreferrer">${url}</a></figcaption>
      </figure></li>`,
    )}`;
}
