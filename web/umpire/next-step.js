import { fireStep, rulingStep } from "../fights/step.js";
import { count } from "../page/words.js";
import { cameraStep, openDoubts } from "../table/steps.js";
import { marchStep } from "./moving/marches.js";
import { release } from "./releasing/release.js";

/** What the big button says and does. */
export function nextStep(desk) {
  if (desk.tool) return desk.tool.step();
  const steps = [rulingStep, desk.page.game.firstStep, cameraStep, marchStep, fireStep, releaseStep];
  return steps.reduce((found, step) => found ?? step?.(desk), null);
}

function releaseStep(desk) {
  const { view, edits } = desk;
  const withheld = edits.items(["sighting"], false).length;
  return {
    label: `Release ${view.ahead ? view.time : view.next_time}`,
    detail: openDoubts(view) ?? (withheld ? `${count(withheld, "sighting")} withheld` : null),
    take: () => release(desk, view.ahead ? 0 : 1),
  };
}
