import { button, given, html } from "../page/lit.js";
import { unitTree } from "../page/roster.js";
import { onMap } from "../page/troops.js";
import { nameOf, paragraphs, seatName } from "../page/words.js";
import { allyOver } from "./command.js";

export const idea = (title, text) =>
  given(
    text,
    () => html`<section class="idea">
      <h2 class="rubric">${title}</h2>
      ${paragraphs(text).map((paragraph) => html`<p>${paragraph}</p>`)}
    </section>`,
  );

/** Whether it has changed since she last had it open. The one that she finds on joining is no news. */
export function briefingIsNew(page, isOpen) {
  const text = JSON.stringify(page.setup.briefing);
  if (isOpen || page.memory.get("briefing-read", null) === null) page.memory.set("briefing-read", text);
  return page.memory.get("briefing-read") !== text;
}

export function briefing(page, onShow) {
  const { setup, view } = page;
  const own = view.units.filter((unit) => unit.side === setup.side);
  const unitRow = (unit) => {
    const state = [unit.condition, onMap(unit) ? "" : "not on the map", unit.time && `as of ${unit.time}`]
      .filter(Boolean)
      .join("; ");
    return button(html`<span>${nameOf(unit)}</span><span class="aside">${state}</span>`, () => onShow(unit), {
      look: "line",
    });
  };
  const command = (ally) => {
    const theirs = (one) => allyOver(page, one) === ally;
    return given(
      own.filter(theirs),
      (units) => html`<h2 class="rubric">${ally ? `Under ${seatName(ally)}` : "Your troops"}</h2>
        ${unitTree(view.bodies.filter(theirs), units, (body) => html`<h3>${body.name}</h3>`, unitRow)}`,
    );
  };
  return html`<h2 class="game-title">${setup.name}</h2>
    ${idea("General idea", setup.briefing.general)} ${idea("Special idea", setup.briefing.special)}
    ${command(null)} ${setup.seats.map(({ seat }) => command(seat))}`;
}
