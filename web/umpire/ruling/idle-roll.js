import { iconButton } from "../../page/icons.js";
import { button, classes, given, html } from "../../page/lit.js";
import { face } from "./dice.js";

/** The latest roll, if it went into no ruling. Only his tap gives it to one. */
export function idleRoll(desk) {
  const { page, view } = desk;
  const roll = view.rolls.at(-1);
  const key = JSON.stringify([view.rolls.length, view.rolls.slice(-3)]);
  // A roll that was typed for no ruling comes from the written log of a digitised game.
  if (!roll || roll.used || roll.source === "keypad" || page.memory.get("roll-seen") === key) return null;
  const use = (give) => button("Use it", () => give(roll.values), { look: "primary", disabled: page.busy });
  return html`<section class="card roll ${classes({ urgent: roll.doubtful })}" role="status">
    <span class="faces">${roll.values.map(face)}</span>
    <p>${whyIdle(roll)}</p>
    ${given(taker(desk, roll), use)}
    ${iconButton("close", "Dismiss the roll", () => page.remember("roll-seen", key), { look: "bare" })}
  </section>`;
}

function whyIdle({ doubtful, source }) {
  if (doubtful) return "The camera is unsure of this roll. Look at the dice.";
  return source === "computer" ? "The computer's throw, for no ruling." : "Nobody asked for this roll. It is not used.";
}

/** What gives faces to the ruling in hand, if it asks for just such dice. */
function taker(desk, { values }) {
  const { draft, view } = desk;
  const question = draft ? draft.fresh && draft.preview.question : view.pending?.question;
  if (question?.dice !== values.length || values.some((value) => value > question.sides)) return null;
  return draft ? (faces) => desk.rule(faces) : (faces) => desk.change({ type: "roll", values: faces });
}
