import { peggingCard } from "../../apparatus/pegging-card.js";
import { arrowLines } from "./arrows.js";
import { problemPaper } from "./problem.js";
import { turnCard } from "./turn-card.js";

export { firstStep } from "./steps.js";

export const cards = (desk) => [peggingCard(desk), turnCard(desk)];

export const papers = (desk) => ({ Problem: () => problemPaper(desk) });

export const layers = (desk) => arrowLines(desk);
