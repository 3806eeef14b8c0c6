import { checklistCard } from "./checklist.js";
import { pinBoards } from "./pin-boards.js";
import { soundingCard } from "./sounding.js";

export { firstStep } from "./steps.js";

export const firePhase = "fire";

export const cards = (desk) => [soundingCard(desk), checklistCard(desk)];

export const papers = (desk) => ({ "Pin boards": () => pinBoards(desk) });
