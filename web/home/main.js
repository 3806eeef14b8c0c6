import { onEscape } from "../bench/frame.js";
import { titlePage } from "../page/join.js";
import { html, render } from "../page/lit.js";
import { notices } from "../page/notices.js";
import { games } from "./games.js";
import { keyInAddress } from "./key.js";
import { machine, offPage } from "./machine.js";
import { newGames } from "./new-games.js";
import { Owner } from "./owner.js";
import { signInPage } from "./sign-in.js";

const owner = new Owner();

function screen() {
  if (!owner.key) return signInPage(owner);
  if (!owner.view) return titlePage(html`<p role="status">Fetching the games…</p>`);
  return html`<div class="screen home">
    <header class="masthead"><img src="/static/icon.svg" alt="" width="30" height="30" /><h1>Kriegsspiel Companion</h1></header>
    <main class="leaf">${games(owner)}${newGames(owner)}${machine(owner)}</main>
  </div>`;
}

async function takeKeyFromAddress() {
  const key = keyInAddress();
  if (key) await owner.signIn(key);
}

owner.paint = () => render(owner.off ? offPage() : html`${screen()}${notices(owner)}`, document.body);
addEventListener(
  "keydown",
  onEscape(() => owner.ask(null)),
);
addEventListener("hashchange", takeKeyFromAddress);
await takeKeyFromAddress();
owner.draw();
owner.watch();
