import { html, svg } from "../../page/lit.js";
import { swatch } from "./editor.js";
import { ARMS, GROUNDS } from "./signs.js";

const POWERS = {
  infantry: "strikes the three squares before it, and fires straight ahead",
  dragoons: "strike as far as they march, and may dismount",
  "foot-dragoons": "count as infantry",
  "light-cavalry": "goes furthest, and strikes as far",
  cannon: "fires along three lines forward, with a crew behind it",
  howitzer: "fires over works and towns too, and sets towns alight",
  mortar: "like a howitzer, but shorter and slower",
  wagon: "lays and lifts bridges on the squares next to it",
};

export function key(side) {
  const arm = ([kind, [name, sign, figure]]) =>
    html`<li>
      <svg class="swatch hellwig" viewBox="-12 -12 24 24" aria-hidden="true">
        ${svg`<g class="tablet" data-side=${side}><rect x="-11" y="-11" width="22" height="22" /><path d=${figure} /></g>`}
      </svg>
      <span><strong>${name}</strong> (${sign}): ${POWERS[kind]}</span>
    </li>`;
  return html`<h2 class="rubric">Pieces</h2><ul class="key">${Object.entries(ARMS).map(arm)}</ul>
    <h2 class="rubric">Ground</h2>
    <ul class="key brushes">${Object.values(GROUNDS).map((look) => html`<li>${swatch(look)}${look[0]}</li>`)}</ul>
    <p>No piece crosses forest, water, marsh, a ditch or a mountain. A town can be passed, but is no place to stop. Mountains, towns and entrenchments block fire. A scenario’s options may change these.</p>
    <p class="aside">A green dot is a legal march, and a ring a strike or shot. Red shading is threatened, and gold marks the last turn. Most ranges are reconstructed, and are not Hellwig’s own.</p>`;
}
