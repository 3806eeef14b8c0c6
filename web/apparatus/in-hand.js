import { perPage } from "../page/per-page.js";
import { tellBoards } from "./changes.js";
import { lineInHand } from "./line-in-hand.js";

const toldOf = perPage(() => ({ draft: null, command: null, moment: null, blanked: false, lastDraft: null }));

export const movesThePeg = (working) => (working ?? []).some(({ figures }) => figures?.hole !== undefined);

/** The server knows of pending and made rulings. This tells it of a draft, or of one line of the whole field. */
export function keepInHand(desk) {
  // A draft is closed just after the drawing that shows its ruling made, and must not be taken up again between.
  setTimeout(() => desk.page.busy || tell(desk));
}

function tell({ page, view, draft }) {
  const told = toldOf(page);
  const blanked = page.memory.get("blanked", false);
  if (blanked && !told.blanked) tellBoards(page, { move: null });
  told.blanked = blanked;
  // A figure that is half typed should not cost him the moves that he has made.
  if (blanked || (draft && draft === told.draft && (!draft.fresh || draft.preview.problem))) return;
  const shown = draft?.fresh && movesThePeg(draft.preview.working) ? draft : null;
  const inHand = (draft ? shown?.previewed : lineInHand(page)) ?? null;
  const command = inHand && JSON.stringify(inHand);
  const moment = inHand && JSON.stringify([view.changes.at(-1)?.step, view.held, view.pending?.question]);
  if (command === told.command && moment === told.moment) return;
  Object.assign(told, { draft: shown, command, moment, lastDraft: shown ?? told.lastDraft });
  tellBoards(page, { draft: inHand }).then((arrived) => {
    if (!arrived) told.command = undefined;
  });
}

/** The pending ruling as a command. The draft's own is best, since the map's figures are then still cited to the map. */
export function pendingCommand({ page, view: { pending } }) {
  const { lastDraft } = toldOf(page);
  const matter = (procedure, { units, targets }, args) => JSON.stringify([procedure, units, targets, args]);
  const drafted = lastDraft && matter(lastDraft.procedure.name, lastDraft, lastDraft.preview.args);
  if (drafted === matter(pending.procedure, pending, pending.args)) return lastDraft.previewed;
  const [unit, target] = [pending.units, pending.targets].map((ids) => (ids.length ? ids : undefined));
  return { type: "rule", procedure: pending.procedure, unit, target, args: pending.args };
}
