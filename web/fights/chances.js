import { perPage } from "../apparatus/fetched.js";
import { given, html } from "../page/lit.js";
import { reveal } from "../page/reveal.js";
import { capital, figure } from "../page/words.js";
import { parties } from "../umpire/working.js";

const ROWS_AT_HAND = 6;
const LONGEST_FRACTION = 11;

const answersOf = perPage(() => ({ view: null, known: new Map() }));
const unfoldedOf = perPage(() => new Set());

/** The chances of a `rule` command, or with none of the pending ruling. Null until they have come. */
function chancesOf(page, command) {
  const answers = answersOf(page);
  if (answers.view !== page.view) {
    const { pending, units, rulings, attrs, edition, time } = page.view;
    const standing = JSON.stringify([pending, units, rulings.at(-1), attrs, edition, time]);
    if (standing !== answers.standing) answers.known = new Map();
    Object.assign(answers, { view: page.view, standing });
  }
  const { known } = answers;
  const key = JSON.stringify(command ?? null);
  if (!known.has(key)) {
    known.set(key, null);
    (command ? page.api.post("chances", command) : page.api.get("chances"))
      .catch((failure) => ({ cases: [], remark: failure.message }))
      .then((chances) => {
        known.set(key, chances);
        page.draw();
      });
  }
  return known.get(key);
}

function percent(share) {
  if (share < 0.001) return "<0.1%";
  return share > 0.999 && share < 1 ? ">99.9%" : `${Number((share * 100).toFixed(1))}%`;
}

const row = ({ text, chance, share }) =>
  html`<li>
    <span>${text}</span>
    <meter value=${share} aria-hidden="true"></meter>
    <span class="chance" title=${chance}>${given(chance.length <= LONGEST_FRACTION, () => html`<small>${chance}</small>`)} ${percent(share)}</span>
  </li>`;

function spread({ answer, outcomes, mean }) {
  const list = html`<ol>${outcomes.map(row)}</ol>`;
  const folded = () =>
    html`<details @toggle=${reveal}><summary>All ${outcomes.length} outcomes</summary>${list}</details>`;
  const ends = () => html`<ol>${[outcomes[0], outcomes.at(-1)].map(row)}</ol>`;
  const likeliest = () => html`<ol>${outcomes.slice(0, ROWS_AT_HAND / 2).map(row)}</ol>`;
  return html`${given(answer, () => html`<p><strong>${capital(answer)}</strong></p>`)}
    ${given(mean, () => html`<p>${figure(Number(mean.value.toFixed(1)))} ${mean.of} on average</p>`)}
    ${outcomes.length > ROWS_AT_HAND ? [mean ? ends() : likeliest(), folded()] : list}`;
}

const cases = (chances) =>
  html`${chances.cases.map(spread)}${given(chances.remark, (remark) => html`<p class="aside">${remark}</p>`)}`;

const told = (view, chances) =>
  chances.lines?.map((line) => [parties(view, line, "on"), cases(line)]) ?? cases(chances);

const leftToChance = (chances) =>
  chances && (!chances.exact || chances.cases.some(({ outcomes }) => outcomes.length > 1));

/** The exact chance of each outcome, before the dice are thrown. */
export function chancesList({ page }, command) {
  const chances = chancesOf(page, command);
  return given(
    leftToChance(chances),
    () =>
      html`<div class="chances" role="group" aria-label="Chances"><h3 class="rubric">Chances</h3>${cases(chances)}</div>`,
  );
}

/** The same for several rulings, each a heading and a command. They are not worked out until he unfolds them. */
export function foldedChances({ page, view }, name, rulings) {
  const unfolded = unfoldedOf(page);
  const toggle = ({ target }) => {
    unfolded[target.open ? "add" : "delete"](name);
    page.draw();
  };
  const one = ([heading, command]) =>
    given(chancesOf(page, command), (chances) => [
      given(heading, () => html`<p><strong>${heading}</strong></p>`),
      told(view, chances),
    ]);
  return html`<details class="chances" ?open=${unfolded.has(name)} @toggle=${toggle}>
    <summary>Chances</summary>${given(unfolded.has(name), () => rulings.map(one))}
  </details>`;
}
