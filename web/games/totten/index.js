import { endCard, endStep } from "../../conduct/verdict.js";
import { checklistCard } from "./checklist.js";
import { pinBoards } from "./pin-boards.js";
import { turnStep } from "./steps.js";

export { soundingCard as overRuling } from "./sounding.js";

export const firePhase = "fire";

export const firstStep = (desk) => endStep(desk, "Pin boards") ?? turnStep(desk);

export const cards = (desk) => endCard(desk) ?? checklistCard(desk);

export const papers = (desk) => ({ "Pin boards": () => pinBoards(desk) });

export const paperNotes = { "Pin boards": "Time, losses, and who has won" };
