import { secondTap } from "./parts.js";

const CLOSES_A_GAME =
  "This closes the game on the table. Nothing is lost, but its players must wait until it is resumed, and then reload.";

/** One tap is enough, unless it would turn somebody out of another game. */
export const closingFirst = (owner, part, act) => () =>
  owner.view.seats.some((one) => one.connected) ? owner.ask(part) : act();

export const closing = (owner, part, act) => secondTap(owner, part, CLOSES_A_GAME, "Close it and go on", act);

/** Puts a game on the table, and goes to it. */
export async function enter(owner, id) {
  const { token } = await owner.post(`games/${encodeURIComponent(id)}/open`);
  location.assign(`/#${token}`);
}
