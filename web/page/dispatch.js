import { button, classes, given, html, live } from "./lit.js";
import { capital, listed, seatName } from "./words.js";

export const LONGEST_NOTE = 4000;

function heading(page, { kind, from, to, writer, addressee, seal }) {
  if (from === page.setup.seat) {
    const readers = addressee ? [addressee] : to.map(seatName);
    return readers.length ? `Your ${kind} to ${listed(readers)}` : `Your ${kind}`;
  }
  if (seal === "captured") return `Captured ${kind}`;
  const name = writer ?? (kind === "report" ? null : from && seatName(from));
  return name ? `${capital(kind)} from ${name}` : capital(kind);
}

function times({ n, time, near, received }) {
  const written = received || near ? `written ${near ? `near ${near} ` : ""}at ${time}` : time;
  return [`No. ${n}`, written, received && `received ${received}`].filter(Boolean).join(" · ");
}

/** What a dispatch holds besides its words. */
export function enclosures(page, { seal, opens, paper, photo, text }) {
  const picture = (url) => html`<img class="plate" src=${url} alt="The note, as it was photographed" />`;
  const sealed = seal === "whole" ? `Sealed. It opens at ${opens}.` : opens && `Sealed until ${opens}.`;
  return [
    given(sealed, (words) => html`<p class="aside">${words}</p>`),
    given(paper && !text && !photo, () => html`<p class="aside">A paper note, which the umpire hands over.</p>`),
    given(photo && page.pictures.url(`notes/${photo}`), picture),
  ];
}

/** One entry of a seat's `reports`. With `onShow`, one that has a place or a sketch offers the map. */
export const dispatch = (page, report, onShow) =>
  html`<article class="dispatch ${classes({ own: report.from === page.setup.seat, withdrawn: report.withdrawn })}">
    <header>
      <h2>${heading(page, report)}</h2>
      ${given(report.withdrawn, () => html`<strong class="stamp">Withdrawn</strong>`)}
      <span class="when">${times(report)}</span>
    </header>
    <p class="written">${report.text}</p>
    ${enclosures(page, report)}
    ${given(onShow && (report.place || report.sketch || report.troops), () => button(report.sketch ? "Show the sketch" : "Show on the map", () => onShow(report), { look: "bare link" }))}
  </article>`;

/** A box whose words are kept under `key`, through sleep and reload. */
export const draftBox = (page, key, label, rows = 2) =>
  html`<textarea rows=${rows} maxlength=${LONGEST_NOTE} aria-label=${label} placeholder=${label}
    .value=${live(page.memory.get(key, ""))} @input=${(event) => page.remember(key, event.target.value)}></textarea>`;

export const draft = (page, key) => page.memory.get(key, "").trim();

/** Sends the draft as a note, unless `fields` give another type. It stays in its box unless the game has taken it. */
export async function sendDraft(page, key, fields) {
  const text = draft(page, key);
  const sent = await page.send({ type: "note", text, ...fields });
  if (sent && draft(page, key) === text) page.remember(key, "");
  return sent;
}
