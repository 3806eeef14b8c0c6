import { Board } from "../../map/board.js";
import { drawer } from "../../page/drawer.js";
import { form, submitButton } from "../../page/forms.js";
import { iconButton, sideMark } from "../../page/icons.js";
import { button, classes, given, html } from "../../page/lit.js";
import { capital } from "../../page/words.js";
import { idea } from "../../player/briefing.js";
import { replayCard } from "../../replay/way-in.js";
import { choiceCard, lookCard, orderStep, situationCard, stateOfPlay } from "./cards.js";
import { key } from "./key.js";
import { Mover } from "./mover.js";
import { latestPlan, recordCard, wholeRecord } from "./record.js";
import { scene, wholeBoard } from "./scene.js";

export function sideScreen(page) {
  const mover = new Mover(page);
  const onTap = (tap) => {
    const square = mover.squareOf(tap, board.chart);
    if (square) mover.pick(square);
  };
  const board = new Board(page, { onTap, opening: () => wholeBoard(page.setup.map) });
  const shown = { paper: null, raised: false, resigning: false };
  const show = (changes) => {
    Object.assign(shown, changes);
    page.draw();
  };
  const papers = {
    Briefing: () =>
      html`${idea("General idea", page.setup.briefing.general)}${idea("Special idea", page.setup.briefing.special)}${resignation(page, shown, show)}`,
    Record: () => html`${wholeRecord(page)}${replayCard(page)}`,
    Key: () => key(page.setup.side),
  };
  return () => {
    mover.keepUp();
    const { label, detail, take } = orderStep(mover) ?? nextStep(mover);
    return html`<div class="screen station side ${classes({ raised: shown.raised })}" data-side=${page.setup.side}>
      <header class="masthead">
        <h1>${sideMark(page.setup.side)}<span>${page.setup.title}</span></h1>
        <p class="to-move" role="status">Turn ${page.view.turn} · ${stateOfPlay(mover)}</p>
        ${iconButton("menu", "Staff papers", () => show({ paper: shown.paper ? null : "Briefing" }), { look: "bare", pressed: Boolean(shown.paper) })}
      </header>
      <main>${board.draw((lens) => scene(mover, lens))}</main>
      <aside class="queue" aria-label="Queue" ?inert=${Boolean(shown.paper)}>
        <button type="button" class="grip" aria-label="Enlarge the queue" aria-pressed=${shown.raised} @click=${() => show({ raised: !shown.raised })}></button>
        <div class="cards" tabindex="0" role="group" aria-label="Cards">
          ${given(!mover.chosen, () => situationCard(mover))}${choiceCard(mover)}${planCard(page)}${recordCard(page.view)}${lookCard(mover)}
        </div>
      </aside>
      ${given(shown.paper, (title) => drawer(papers, title, (paper) => show({ paper })))}
      <footer>
        ${button(html`<strong>${label}</strong> ${given(detail, () => html`<small>${detail}</small>`)}`, take, { look: "next", disabled: !take || page.busy })}
      </footer>
    </div>`;
  };
}

function nextStep(mover) {
  const { page, view } = mover;
  if (mover.settingUp) {
    const ready = !view.units.some(({ attrs }) => attrs.deployed);
    const take = () => page.send({ type: "deployed", ready });
    return ready
      ? { label: "My army is set up", take }
      : { label: "Waiting for the enemy", detail: "Tap to set up again", take };
  }
  if (view.facts.winner) return { label: "The game is over" };
  if (!mover.mayMove) return { label: `${capital(view.phase)} is to move` };
  if (view.panels.general) return { label: "Your subaltern is to move" };
  if (view.panels.must_fight) return { label: "Strike or fire" };
  return { label: view.facts["this turn"] ? "End the turn" : "Pass", take: () => page.send({ type: "pass" }) };
}

/** Between a general and his subaltern. */
function planCard(page) {
  const { view, setup } = page;
  const plan = latestPlan(view, setup.side);
  const send = async ({ text }, element) => (await page.send({ type: "plan", text })) && element.reset();
  const field = html`<input type="text" name="text" required maxlength="1000" aria-label="Your plan" placeholder="Your plan, for your side alone" />`;
  return given(
    plan || view.panels.general,
    () => html`<section class="card" aria-label="Plan">
      ${given(plan, () => html`<p class="written">${plan}</p>`)}
      ${form("Send a plan", "typed", send, html`${field}${submitButton("Send", page.busy)}`)}
    </section>`,
  );
}

function resignation(page, shown, show) {
  const resign = async () => (await page.send({ type: "resign" })) && show({ paper: null, resigning: false });
  const asking = html`<p>Give up the game?</p>${button("Yes, resign", resign)}${button("No", () => show({ resigning: false }))}`;
  const playing = !page.view.facts.winner && !page.view.facts["setting up"];
  return given(
    playing,
    () => html`<div class="row">${shown.resigning ? asking : button("Resign", () => show({ resigning: true }))}</div>`,
  );
}
