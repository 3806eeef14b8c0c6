import { button, given, html } from "../page/lit.js";
import { pendingCommand } from "./in-hand.js";

/** The argument by which a procedure takes the umpire's own hole. */
export const PEGGED = "pegged";

/** Offers his peg to the ruling that has yet to be thrown for. With no peg, or two, there is nothing to take. */
export function ownPeg(desk) {
  const ruling = openRuling(desk);
  if (!ruling) return null;
  const { hole, value } = desk.view.firing_board;
  const taken = ruling.taken === "" ? null : (ruling.taken ?? null);
  const disabled = desk.page.busy;
  const label = hole === null ? "Use my peg" : `Use my peg: ${value}`;
  return html`<div class="row">
    ${button(label, () => ruling.take(hole), { disabled: disabled || hole === null || hole === Number(taken ?? Number.NaN) })}
    ${given(taken !== null, () => button("Use the working", () => ruling.take(undefined), { disabled }))}
    ${given(taken !== null, () => html`<p class="aside">The ruling takes your peg, in hole ${taken}.</p>`)}
  </div>`;
}

function openRuling(desk) {
  const { draft, view, page } = desk;
  const procedure = draft?.procedure ?? page.setup.procedures.find(({ name }) => name === view.pending?.procedure);
  const field = procedure?.form.find(({ name }) => name === PEGGED);
  if (!field) return null;
  if (draft) return { taken: draft.changes[PEGGED], take: (hole) => draft.change(field, hole?.toString()) };
  const askAgain = (hole) => {
    const command = pendingCommand(desk);
    desk.change({ type: "cancel" }, { ...command, args: { ...command.args, [PEGGED]: hole } });
  };
  return view.pending.lines ? null : { taken: view.pending.args[PEGGED], take: askAgain };
}
