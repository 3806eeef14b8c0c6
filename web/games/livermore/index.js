import { endCard, endStep } from "../../conduct/verdict.js";
import { problemPaper } from "./problem.js";
import { turnStep } from "./steps.js";
import { turnCard } from "./turn-card.js";

export { peggingCard as overRuling } from "../../apparatus/pegging-card.js";
export { arrowLines as layers } from "./arrows.js";

/** Arrows say who fires, so in no phase is the list of all who could fire opened unasked. */
export const firePhase = "none";

export const rulingsAtHand = 3;

export const firstStep = (desk) => endStep(desk, "Problem") ?? turnStep(desk);

export const cards = (desk) => endCard(desk) ?? turnCard(desk);

export const papers = (desk) => ({ Problem: () => problemPaper(desk) });

export const paperNotes = { Problem: "The weather, and who has won" };
