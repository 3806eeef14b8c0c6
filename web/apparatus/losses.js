import { html } from "../page/lit.js";
import { capital, count } from "../page/words.js";

/** Each track's name, its name on the board, and its holes. The article gives no counts, so these are reconstructed. */
const TRACKS = [
  ["men", "Men", 4],
  ["scores", "Scores", 12],
  ["companies", "Cos.", 3],
  ["battalions", "Bns.", 3],
  ["regiments", "Regts.", 3],
  ["brigades", "Bdes.", 3],
  ["divisions", "Divs.", 4],
];

/** The Tally of Losses. It is on the screen alone, since both sides may see the real board. */
export function tallyOfLosses(rows) {
  const track = (pegs, [name, title, holes]) =>
    html`<span class="loss-track" role="img" aria-label="${capital(name)} ${pegs[name]}">
      <span>${Array.from({ length: holes }, (_, n) => html`<i ?data-pegged=${n + 1 === Math.min(pegs[name], holes)}></i>`)}</span>
      ${title} ${pegs[name] || ""}
    </span>`;
  const row = ({ side, arm, lost, pegs }) =>
    html`<li data-side=${side}>
      <strong>${capital(side)} ${arm}: ${count(Math.floor(lost), "man", "men")}</strong>${TRACKS.map((one) => track(pegs, one))}
    </li>`;
  return html`<section class="pegboard losses" aria-label="Tally of losses">
    <p class="engraved">Tally of losses</p><ul>${rows.map(row)}</ul>
  </section>`;
}
