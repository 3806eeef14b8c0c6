import { given, html } from "../page/lit.js";
import { perPage } from "../page/per-page.js";
import { capital, figure } from "../page/words.js";
import { parties } from "../umpire/ruling/working.js";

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

const meanInWords = ({ value, of }) => `${figure(Number(value.toFixed(1)))} ${of} on average`;

const spread = ({ answer, outcomes, mean }) =>
  html`${given(answer, () => html`<p><strong>${capital(answer)}</strong></p>`)}
    <ol>${outcomes.map(row)}</ol>
    ${given(mean, () => html`<p>${meanInWords(mean)}</p>`)}`;

const cases = (chances) =>
  html`${chances.cases.map(spread)}${given(chances.remark, (remark) => html`<p class="aside">${remark}</p>`)}`;

const told = (view, chances) =>
  chances.lines?.map((line) => [parties(view, line, "on"), cases(line)]) ?? cases(chances);

const leftToChance = (chances) =>
  chances && (!chances.exact || chances.cases.some(({ outcomes }) => outcomes.length > 1));

function gist({ cases: [first, second] }) {
  if (!first) return "too many to count";
  if (second) return "by the answer";
  if (first.mean) return meanInWords(first.mean);
  const [{ text, chance, share }] = first.outcomes;
  return `${chance.length <= LONGEST_FRACTION ? chance : percent(share)} ${text}`;
}

/** The exact chance of each outcome before the dice are thrown: the gist in one line, and the rest a tap away. */
export function chancesList({ page }, command) {
  const chances = chancesOf(page, command);
  return html`<details class="chances" aria-label="Chances" ?hidden=${chances && !leftToChance(chances)}>
    <summary><span>Chances${given(chances, () => html`: <strong>${gist(chances)}</strong>`)}</span></summary>
    <div class="spread-of-chances" tabindex="0" role="group" aria-label="Outcomes">${given(chances, cases)}</div>
  </details>`;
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
