import { count } from "../page/words.js";
import { readTable } from "./camera.js";
import { changesInWords, isChore, questions, sureProposals } from "./proposals.js";

// A step is what the big button says and does: {label, detail, take}.

export const openDoubts = (view) => (questions(view).length ? `${count(questions(view).length, "doubt")} open` : null);

/** For a game that is over. */
export const lastStep = {
  label: "Start another game",
  detail: "This one is kept",
  take: () => location.assign("/games"),
};

/** The step that the camera calls for, if any. */
export function cameraStep(station) {
  const { view, page, hasCamera } = station;
  const sure = sureProposals(view);
  if (sure.length) {
    const label = sure.every(isChore) ? `Tick off ${count(sure.length, "block")}` : `Confirm ${changesInWords(sure)}`;
    return { label, detail: openDoubts(view), take: () => station.confirm(sure) };
  }
  if (station.tableIsKnown || page.memory.get("no-camera", false)) return null;
  return { label: "Read the table", detail: hasCamera ? null : "with a photo", take: () => readTable(station) };
}
