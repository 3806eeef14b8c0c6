import { idsOf } from "../../page/troops.js";
import { marches } from "../moving/marches.js";

const UNSEEN_NEWS = "The new move brings more news. Look it over, then release.";
const UNSEEN_MARCHES = "The troops have followed their routes. Look at where they stand, then release.";

const weighty = ({ commanders }) =>
  commanders.flatMap(({ news }) => idsOf(news.filter(({ kind }) => ["sighting", "report", "outpost"].includes(kind))));

/** Moves the clock on by `turns`, and releases. It stops short if that brings what the umpire has not seen. */
export async function release(desk, turns) {
  const { page, edits } = desk;
  const wasAhead = desk.view.ahead;
  const seen = weighty(desk.view);
  const marching = turns > 0 && marches(desk.view).length > 0;
  if (turns > 0 && !(await desk.change({ type: "advance", turns }))) return;
  if (marching || weighty(desk.view).some((id) => !seen.includes(id))) {
    desk.noteTableKnown();
    page.complain(marching ? UNSEEN_MARCHES : UNSEEN_NEWS);
  } else if (await page.send(edits.command)) {
    edits.clear();
    desk.set({ queueRaised: false });
    if (wasAhead) desk.forgetTable();
  }
}

/** A held player hears nothing, so putting a ruling's question to her takes a release. */
export async function askSide(desk) {
  await release(desk, 0);
  desk.set({ askingSide: true });
}

/** Holds the turn again once she has answered, or the rest of the ruling would reach her unseen. */
export function holdOnceAnswered(desk) {
  const { pending } = desk.view;
  if (!desk.askingSide || pending?.question.side) return;
  desk.askingSide = false;
  if (pending) desk.page.send({ type: "hold" });
}
