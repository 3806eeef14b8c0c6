import { html } from "./lit.js";

const line = ({ label, text, mark, caveat, source }) =>
  html`<li>
    <strong>${label}</strong>
    <span>${text}</span>
    <small><span class="mark" data-mark=${mark}>${mark}${caveat ? ` (${caveat})` : ""}</span> ${source}</small>
  </li>`;

/** Each figure of a ruling, with how far it is history. */
export const working = (lines) => html`<ol class="working">${lines.map(line)}</ol>`;
