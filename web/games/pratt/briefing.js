import { given, html } from "../../page/lit.js";
import { idea } from "../../player/briefing.js";
import { replayCard } from "../../replay/way-in.js";
import { endingCard } from "./ending.js";
import { resultCard } from "./news.js";

const HOW_TO_PLAY = `Consider, steam half a move, fire, see the damage, and steam the other half. Each phase ends at
the buzzer, or when every captain has tapped Done. A ship that gets no order keeps her course and speed.

A hit above the line makes fires, and one on or below it leaks. The seventh amidships is the end of her. A torpedo hits
any ship that its strip touches when a half-move ends.`;

export function briefing(page, buzzer) {
  const { setup, view } = page;
  return html`<h2 class="game-title">${setup.name}</h2>
    ${idea("General idea", setup.briefing.general)} ${idea("Special idea", setup.briefing.special)}
    ${idea("A move", HOW_TO_PLAY)} ${buzzer.switch()} ${resultCard(view)} ${given(!view.facts.result, () => endingCard(page))}
    ${replayCard(page)}`;
}
