import { capital } from "../page/words.js";
import { askSide } from "../umpire/releasing/release.js";
import { diceInWords, sourceFor } from "../umpire/ruling/dice.js";
import { fieldFire } from "./field-fire.js";
import { suggestion } from "./free-ruling.js";

/** What the big button says and does while a ruling is in hand. */
export function rulingStep(desk) {
  if (desk.draft) return draftStep(desk);
  return desk.view.pending ? pendingStep(desk) : null;
}

/** The same, while the lines of the whole field's fire are open. */
export function fireStep(desk) {
  const field = fieldFire(desk);
  return field.inHand && field.firing.length > 0 ? fieldStep(desk, field) : null;
}

export function fieldStep({ view }, field) {
  const { question, firing, fresh } = field;
  const detail = "Fire for the whole field";
  const step = (label, dice) => ({ label, detail, take: fresh ? () => field.fire(dice) : null });
  const bySource = {
    computer: step(`Roll ${diceInWords(firing.reduce((sum, { dice }) => sum + dice, 0))}`, "auto"),
    tray: step("Ask the tray"),
    keypad: { label: "Type the faces", detail },
  };
  return bySource[sourceFor(view, question)];
}

function draftStep(desk) {
  const { fresh, preview, procedure } = desk.draft;
  const detail = procedure.title;
  const step = (label, dice) => ({ label, detail, take: fresh ? () => desk.rule(dice) : null });
  if (procedure.name === "free") return { label: "Tap the odds, or an outcome", detail };
  if (!preview || preview.problem) return { label: "Complete the ruling", detail };
  if (!preview.question) return step("Make the ruling");
  if (!preview.question.dice) return step("Put the question");
  const bySource = {
    computer: step(`Roll ${diceInWords(preview.question.dice)}`, "auto"),
    tray: step("Ask the tray"),
    keypad: { label: "Tap the faces", detail },
  };
  return bySource[sourceFor(desk.view, preview.question)];
}

function pendingStep(desk) {
  const { view } = desk;
  const { question, procedure, title: detail } = view.pending;
  const { side } = question;
  if (side && view.held) return { label: `Release, and ask ${capital(side)}`, detail, take: () => askSide(desk) };
  if (!question.dice && procedure === "free") return suggestion(desk);
  if (!question.dice) return { label: `Waiting for ${side ? capital(side) : "your answer"}`, detail };
  const dice = diceInWords(question.dice);
  const bySource = {
    computer: { label: `Roll ${dice}`, detail, take: () => desk.change({ type: "roll", values: "auto" }) },
    tray: { label: `Throw ${dice} in the tray`, detail },
    keypad: { label: "Tap the faces", detail },
  };
  return bySource[sourceFor(view, question)];
}
