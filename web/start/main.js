import { admit } from "../bench/entrance.js";
import { masthead, TO_THE_GAMES, tidings } from "../bench/frame.js";
import { keepKey, keptKey, keyInAddress } from "../home/key.js";
import { Api } from "../link/api.js";
import { Store } from "../link/storage.js";
import { html } from "../page/lit.js";
import { blocksStep, teaching, toForces } from "./blocks-step.js";
import { ForcesStep } from "./forces-step.js";
import { mapStep } from "./map-step.js";
import { measures } from "./measures.js";
import { ScaleStep } from "./scale-step.js";
import { StartPage } from "./start-page.js";

const key = keyInAddress() || keptKey();
const page = new StartPage(new Api(key), null, new Store("localStorage", "start"));
const [scale, forces] = [new ScaleStep(page), new ForcesStep(page)];
const STEPS = {
  Map: () => mapStep(page),
  Scale: () => scale.draw(),
  Blocks: () => blocksStep(page, key),
  Forces: () => forces.draw(),
};

function screen() {
  const { plan } = page;
  const ready = plan.approved && !measures(plan).wanting;
  const reached = { Map: true, Scale: plan.map, Blocks: ready, Forces: ready && plan.readWith };
  const steps = Object.keys(STEPS).map((step) => ({
    name: step,
    go: () => (step === "Forces" ? toForces(page) : page.set({ step })),
    current: step === plan.step,
    disabled: !reached[step],
  }));
  return html`<fieldset class="screen start" ?disabled=${page.busy}>
      ${masthead("Quick start", TO_THE_GAMES, steps)}${STEPS[plan.step]()}
    </fieldset>
    ${tidings(page, page.doing)}`;
}

async function enter() {
  teaching.set("for-the-quick-start", false);
  await page.listChoices();
  keepKey(key);
}

// Going back from teaching may show this page as it was left, without the new kit.
addEventListener("pageshow", ({ persisted }) => persisted && page.work(null, enter));
admit(page, { key, enter, screen });
