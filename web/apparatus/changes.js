import { perPage } from "../page/per-page.js";
import { Fetched } from "./fetched.js";

export const layoutOf = perPage((page) => new Fetched(page, "boards"));
const queueOf = perPage(() => ({ last: Promise.resolve() }));

const inTurn = (page, work) => {
  const queue = queueOf(page);
  queue.last = queue.last.then(work);
  return queue.last;
};

/** Taps come faster than answers, so each change is worked out from the view that the last one left. */
export const changeBoards = (page, changeFor) =>
  inTurn(page, () =>
    page.attempt(async () => {
      await page.api.post("boards", changeFor(page.view));
      await page.refresh();
    }),
  );

/** For what the page says unasked, which must neither disable his buttons nor wipe a complaint. Gives whether it arrived. */
export const tellBoards = (page, change) =>
  inTurn(page, () =>
    page.api.post("boards", change).then(
      () => true,
      () => false,
    ),
  );
