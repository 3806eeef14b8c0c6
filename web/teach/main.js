import { admit } from "../bench/entrance.js";
import { freeSteps, masthead, tidings } from "../bench/frame.js";
import { keptKey } from "../home/key.js";
import { Api } from "../link/api.js";
import { Store } from "../link/storage.js";
import { claimToken } from "../link/token.js";
import { given, html } from "../page/lit.js";
import { gameScreen } from "./game-screen.js";
import { KitLesson } from "./kit-lesson.js";
import { kitScreen } from "./kit-screen.js";
import { MapLesson } from "./map-lesson.js";
import { mapScreen } from "./map-screen.js";
import { TeachPage } from "./teach-page.js";

const key = claimToken() ?? keptKey();
const page = new TeachPage(new Api(key), null, new Store("sessionStorage", "teach"));
const kit = new KitLesson(page);
const map = new MapLesson(page);
const TABS = { Pieces: () => kitScreen(kit), Map: () => mapScreen(map), Game: () => gameScreen(page, key) };

function wayBack() {
  if (page.isForTheQuickStart) return { href: "/start", label: "Quick start" };
  return page.shelves.owner ? { href: `/games#${key}`, label: "Games" } : { href: `/#${key}`, label: "The game" };
}

const screen = () =>
  html`${masthead("Your own set", wayBack(), freeSteps(page, TABS))}
    <main class="bench">
      ${given(page.news, (news) => html`<p class="card saved" role="status">${news}</p>`)}
      <fieldset ?disabled=${page.busy}>${TABS[page.tab]()}</fieldset>
    </main>
    ${tidings(page, "Working on it…")}`;

admit(page, { key, forWhom: "the owner or the umpire", enter: () => page.listShelves(), screen });
