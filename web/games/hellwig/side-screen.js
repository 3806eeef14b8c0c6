import { Board } from "../../map/board.js";
import { drawer } from "../../page/drawer.js";
import { form, submitButton } from "../../page/forms.js";
import { iconButton, sideMark } from "../../page/icons.js";
import { button, classes, given, html } from "../../page/lit.js";
import { capital } from "../../page/words.js";
import { idea } from "../../player/briefing.js";
import { replayCard } from "../../replay/way-in.js";
import { bigButton, queuePane } from "../../table/frame.js";
import { choiceCard, choiceInSight, orderStep } from "./choice.js";
import { key } from "./key.js";
import { Mover } from "./mover.js";
import { squareKeys, squareOf, startOnASquare } from "./pointing.js";
import { latestPlan, recordCard, wholeRecord } from "./record.js";
import { scene, wholeBoard } from "./scene.js";
import { lookCard, situationCard, stateOfPlay } from "./situation.js";

export function sideScreen(page) {
  const mover = new Mover(page);
  const onTap = (tap) => {
    const square = squareOf(tap, mover.position.grid, board.chart);
    if (square) mover.pick(square);
  };
  const board = new Board(page, { onTap, opening: () => wholeBoard(page.setup.map), keys: squareKeys(page) });
  startOnASquare(board.chart, mover);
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
  const showTheChoice = choiceInSight(mover);
  return () => {
    mover.keepUp();
    showTheChoice();
    const { raised, paper } = shown;
    return html`<div class="screen station side ${classes({ raised })}" data-side=${page.setup.side}
      @keydown=${({ key }) => key === "Escape" && mover.back()}>
      <header class="masthead">
        <h1>${sideMark(page.setup.side)}<span>${page.setup.title}</span></h1>
        ${stateOfPlay(page.view)}
        ${iconButton("menu", "Staff papers", () => show({ paper: paper ? null : "Briefing" }), { look: "bare", pressed: Boolean(paper) })}
      </header>
      <main>${board.draw((lens) => scene(mover, lens))}</main>
      ${queuePane(queue(mover), { raised, covered: Boolean(paper), onRaise: () => show({ raised: !raised }) })}
      ${given(paper, () => drawer(papers, paper, (title) => show({ paper: title })))}
      <footer>${bigButton(page, orderStep(mover) ?? nextStep(mover))}</footer>
    </div>`;
  };
}

function queue(mover) {
  const { page, view, settingUp } = mover;
  const aim = () => html`<div class="card">${idea("The game", page.setup.briefing.general)}</div>`;
  // A phone shows only the first cards, and a subaltern must see the plan before he chooses a piece.
  const planFirst = !view.panels.general && !mover.chosen;
  const plan = planCard(page);
  return html`${given(planFirst, () => plan)}${given(!mover.chosen, () => situationCard(mover))}${choiceCard(mover)}
    ${given(!planFirst, () => plan)}
    ${given(view.turn === 1 && page.setup.briefing.general, aim)}${recordCard(view)}${given(!settingUp, () => lookCard(mover))}`;
}

function nextStep(mover) {
  const { page, view } = mover;
  if (mover.settingUp) {
    const ready = !mover.deployed;
    const take = () => page.send({ type: "deployed", ready });
    return ready
      ? { label: "My army is set up", take }
      : { label: "Waiting for the enemy", detail: "Tap to set up again", take };
  }
  if (view.facts.winner) return { label: "The game is over" };
  if (!mover.mayMove) return { label: `${capital(view.phase)} is to move` };
  if (view.panels.general) return { label: "Your subaltern is to move" };
  if (view.panels.must_fight) return { label: "Strike or fire" };
  const take = () => page.send({ type: "pass" });
  if (view.facts["this turn"]) return { label: "End the turn", take };
  // One who has a piece in hand means to move it, and a tap that missed its square must not cost the turn.
  return mover.reserve || mover.piece?.side === mover.side ? { label: "Choose its square" } : { label: "Pass", take };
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
