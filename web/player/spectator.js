import { dispatch } from "../page/dispatch.js";
import { given, html } from "../page/lit.js";
import { replayNotice } from "../replay/way-in.js";
import { FieldMap } from "./field-map.js";

const CAPTIONS = {
  nothing: () => "The umpire shows no troops",
  seen: () => "Troops that their enemy can see",
  everything: () => "All troops",
  commander: ({ watches }) => `As known to ${watches}`,
};

/** A screen for the room. It shows what the umpire has chosen, and can do nothing. */
export function spectatorScreen(page) {
  const map = new FieldMap(page);
  return () => {
    const { view, setup } = page;
    return html`<div class="screen player spectator">
      <header class="masthead">
        <h1><span>${setup.name} · ${CAPTIONS[view.shows](view)}</span></h1>
        <time class="clock">${view.time}</time>
      </header>
      ${replayNotice(page)}
      <main>${map.draw(false)}</main>
      ${given(view.reports.at(-1), (latest) => html`<footer>${dispatch(page, latest)}</footer>`)}
    </div>`;
  };
}
