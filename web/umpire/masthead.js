import { icon, sideMark } from "../page/icons.js";
import { classes, given, html } from "../page/lit.js";
import { seatName } from "../page/words.js";
import { clock } from "./moving/turn-length.js";

const NEGLECTED_AFTER_MINUTES = 10;

export function masthead(desk) {
  const { view, page } = desk;
  return html`${clock(desk)}
    <h1 class="unseen-if-narrow"><span><strong>${page.setup.title}</strong> ${page.setup.name}</span></h1>
    ${given(view.held, () => html`<strong class="held for-wide">Held</strong>`)}
    <div class="chips">${view.commanders.map((commander) => chip(desk, commander))}</div>`;
}

/** A phone has no room for the side's name, which the colour and the mark give anyway. */
function shortName(seat, side) {
  const name = seatName(seat);
  const cut = name.toLowerCase().startsWith(`${side} `) ? side.length + 1 : 0;
  return html`<span class="for-wide">${name.slice(0, cut)}</span>${name.slice(cut)}`;
}

function chip(desk, { seat, side, ready, waiting, ordered, revoked }) {
  const { connected, quiet_seconds } = desk.page.status.seats?.find((one) => one.seat === seat) ?? {};
  const minutes = Math.floor((quiet_seconds ?? 0) / 60);
  const states = [waiting && "has a question", ordered && "has sent orders", ready && "is ready"].filter(Boolean);
  const look = classes({ away: !connected, waiting, neglected: minutes >= NEGLECTED_AFTER_MINUTES });
  return html`<button type="button" class="chip ${look}" data-side=${side} @click=${() => desk.set({ lookingAt: seat })}
    title="See what ${seatName(seat)} sees. Last heard anything ${minutes} min ago.">
    ${sideMark(side)}
    <span><strong>${shortName(seat, side)}</strong> <small>${revoked ? "yours" : connected ? `${minutes} min` : "away"}</small></span>
    <span class="unseen">${states.join(" and ")}</span>
    ${given(ready || ordered, () => icon(ready ? "tick" : "letter"))}${given(waiting, () => html`<span class="badge" aria-hidden="true">?</span>`)}
  </button>`;
}
