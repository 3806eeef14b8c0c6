import { saveFile } from "../../link/saving.js";
import { sideMark } from "../../page/icons.js";
import { button, given, html } from "../../page/lit.js";
import { listed } from "./squares.js";

const TURN = /^(\d+)\. (Red|Blue): (.*)$/;
const PLAN = /^Plan of /;
const TURNS_IN_SIGHT = 6;

const standing = (view) => view.reports.filter(({ withdrawn, kind }) => !withdrawn && kind === "report");

function turns(view) {
  const found = standing(view)
    .map(({ n, text }) => [n, TURN.exec(text)])
    .filter(([, match]) => match);
  return found.map(([n, [line, turn, side, moves]]) => ({ n, line, turn, side: side.toLowerCase(), moves }));
}

export const lastTurn = (view) => turns(view).at(-1);

export const squaresIn = (text) => text?.match(/\b\d{1,3}:\d{1,3}\b/g) ?? [];

/** With every square of a corps. */
export const squaresOf = (turn) => listed(turn?.moves.match(/\d+:\d+(-\d+:\d+)?/g)?.join(" "));

/** The last plan that has come since the side last moved. */
export function latestPlan(view, side) {
  const since = turns(view).findLast((one) => one.side === side)?.n ?? 0;
  return standing(view).findLast(({ n, text }) => n > since && PLAN.test(text))?.text;
}

/** What has been announced since the turn before the last. */
export function news(view) {
  const since = turns(view).at(-2)?.n ?? 0;
  return standing(view)
    .filter(({ n, text }) => n > since && !TURN.test(text) && !PLAN.test(text))
    .map(({ text }) => text);
}

const list = (entries) =>
  html`<ol class="record">
    ${entries.toReversed().map(({ turn, side, moves }) => html`<li><span>${sideMark(side)}${turn}.<span class="unseen">${side}</span></span><span>${moves}</span></li>`)}
  </ol>`;

function withThisTurn(view) {
  const open = view.facts["this turn"];
  return [...turns(view), ...(open ? [{ turn: view.turn, side: view.phase, moves: `${open.join("; ")} …` }] : [])];
}

export const recordCard = (view) =>
  given(
    withThisTurn(view).slice(-TURNS_IN_SIGHT),
    (entries) =>
      html`<section class="card" aria-label="Record"><h2 class="rubric">Record</h2>${list(entries)}</section>`,
  );

export function wholeRecord({ view, setup }) {
  const lines = [
    setup.name,
    "",
    ...standing(view)
      .map(({ text }) => text)
      .filter((text) => TURN.test(text) || / wins: /.test(text)),
  ];
  return html`<h2 class="rubric">Every turn</h2>
    <p class="aside">Squares are column:row. “to” is a march, and “x” a strike.</p>
    ${turns(view).length ? list(withThisTurn(view)) : html`<p class="empty">No turn has been played yet.</p>`}
    <div class="row">${button("Save the record", () => saveFile(new Blob([`${lines.join("\n")}\n`]), "record.txt"))}</div>`;
}
