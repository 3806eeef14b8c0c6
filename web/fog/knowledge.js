import { button, checkbox, given, html } from "../page/lit.js";
import { release } from "../umpire/releasing/release.js";

/** Like any change it holds the turn, and the green button would then move the clock before the first orders. */
export function knowledgeSwitch(desk) {
  const { view, page } = desk;
  const set = (apart) => desk.change({ type: "knowledge", by: apart ? "commander" : "side" });
  const unreleased = view.held && !view.ahead && view.changes.at(-1)?.label.startsWith("knowledge by");
  return html`${checkbox("Each commander knows only what she sees or is told", view.apart, set)}
    ${given(
      unreleased,
      () => html`<div class="row spread">
        <p class="aside">The players' maps change at the release.</p>
        ${button(`Release, and stay at ${view.time}`, () => release(desk, 0), { disabled: page.busy })}
      </div>`,
    )}`;
}
