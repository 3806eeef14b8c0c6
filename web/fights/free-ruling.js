import { button, given, html, live } from "../page/lit.js";
import { reveal } from "../page/reveal.js";
import { namesOf, unitsById } from "../page/troops.js";
import { capital, count } from "../page/words.js";
import { foldedChances } from "./chances.js";

// Those that one die gives exactly.
const ODDS = ["1:5", "1:2", "1:1", "2:1", "5:1"];
const CONDUCTS = ["holds", "falls back", "routs"];
const STEPS = [1, 2];
const PARTY = /^(attacker|defender) /;

/** What he has chosen and typed so far, for the one ruling that it names. */
const slates = new WeakMap();

function slateFor(desk, about) {
  if (slates.get(desk)?.about !== about) slates.set(desk, { about, party: null, men: "", words: "", odds: "" });
  return slates.get(desk);
}

const nameOfParty = (view, { units, targets }, party) =>
  namesOf(view, unitsById(view, party === "attacker" || targets.length === 0 ? units : targets));

/** A tap on the odds throws the die, and one on an outcome rules with none. */
export function freeDraft(desk) {
  const { draft, page, view } = desk;
  const slate = slateFor(desk, draft);
  const rule = async (args, dice) => {
    if (!(await desk.change({ ...draft.command, args, dice }))) return;
    desk.select([]);
    desk.set({ queueRaised: Boolean(desk.view.pending) });
  };
  // Left pending, an undone ruling is offered its old face.
  const throwAt = (odds) =>
    rule({ odds }, view.dice_source === "computer" && !draft.preview?.offered ? "auto" : undefined);
  const numbers = draft.preview?.working.find(({ label }) => label === "Numbers");
  const withOdds = (odds) => [`At ${odds}`, { ...draft.command, args: { odds } }];
  const atOdds = (odds) => button(odds, () => throwAt(odds), { disabled: page.busy || !draft.fresh });
  return html`<fieldset>
      <legend>Throw a die at these odds ${given(numbers, ({ text }) => html`<small class="origin">numbers are ${text}</small>`)}</legend>
      <div class="odds">${ODDS.map(atOdds)}</div>
    </fieldset>
    ${foldedChances(desk, "free", (slate.odds.trim() ? [slate.odds] : ODDS).map(withOdds))}
    <p class="or">Or rule with no die</p>
    ${outcomes(desk, draft, slate, "defender", (outcome) => rule({ outcome }), entry(desk, slate, "odds", "Other odds", "3:2", "Throw", throwAt))}`;
}

/** The map comes back, to show where they have gone. */
async function answer(desk, choice) {
  if (await desk.change({ type: "answer", choice })) desk.set({ queueRaised: false });
}

/** After the throw. */
export function freeAnswer(desk) {
  const { pending } = desk.view;
  const slate = slateFor(desk, JSON.stringify(pending));
  const likely = pending.question.options[0].match(PARTY)?.[1] ?? "defender";
  return html`<p class="outcome" role="status">${pending.question.prompt}</p>
    ${outcomes(desk, pending, slate, likely, (choice) => answer(desk, choice))}`;
}

/** The big button takes what the die suggests. */
export function suggestion(desk) {
  const { pending } = desk.view;
  const [choice] = pending.question.options;
  return {
    label: capital(choice.replace(PARTY, "")),
    detail: nameOfParty(desk.view, pending, choice.match(PARTY)?.[1]),
    take: () => answer(desk, choice),
  };
}

function outcomes(desk, matter, slate, likely, say, more) {
  const { view, page } = desk;
  const party = slate.party ?? likely;
  const opposed = matter.units.length > 0 && matter.targets.length > 0;
  const men = slate.men.trim();
  const note = (changes) => {
    Object.assign(slate, changes);
    page.draw();
  };
  const who = (one) => button(nameOfParty(view, matter, one), () => note({ party: one }), { pressed: one === party });
  const outcome = (label, ...parts) => {
    const words = parts.filter(Boolean).join(", ");
    return html`<button type="button" aria-label=${capital(words)} ?disabled=${page.busy}
      @click=${() => say(opposed ? `${party} ${words}` : words)}>${label}</button>`;
  };
  const plain = (conduct) => outcome(capital(conduct) + (men && `, ${men} men`), conduct, men && `${men} men`);
  const withSteps = (conduct) =>
    men ? null : STEPS.map((steps) => outcome(`− ${count(steps, "step")}`, conduct, count(steps, "step")));
  return html`${given(opposed, () => html`<div class="segments sufferers" role="group" aria-label="Whose outcome">${["attacker", "defender"].map(who)}</div>`)}
    <div class="outcomes">${CONDUCTS.map((conduct) => html`<div>${plain(conduct)}${withSteps(conduct)}</div>`)}</div>
    <label class="men-lost"><span>Or a loss in men</span>
      <input type="text" inputmode="numeric" autocomplete="off" .value=${live(slate.men)}
        @input=${({ target }) => note({ men: target.value })} /></label>
    <details @toggle=${reveal}><summary>More</summary>
      <div class="row">${["rallies", "is destroyed"].map((conduct) => outcome(capital(conduct), conduct))}</div>
      ${entry(desk, slate, "words", "In your own words", `attacker 10 men; defender falls back 100 ${page.setup.rules.distance.name}`, "Rule", say)} ${more}
    </details>`;
}

function entry({ page }, slate, key, label, example, verb, take) {
  const submit = (event) => {
    event.preventDefault();
    if (slate[key].trim()) take(slate[key]);
  };
  const type = ({ target }) => {
    slate[key] = target.value;
    page.draw();
  };
  return html`<form class="one-line" @submit=${submit}>
    <label><span>${label}</span>
      <input type="text" autocomplete="off" maxlength="100" placeholder=${example} .value=${live(slate[key])} @input=${type} /></label>
    <button ?disabled=${page.busy}>${verb}</button>
  </form>`;
}
