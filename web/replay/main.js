import { keptKey } from "../home/key.js";
import { Api, Failure, pause } from "../link/api.js";
import { Store } from "../link/storage.js";
import { claimToken } from "../link/token.js";
import { titlePage } from "../page/join.js";
import { html, render } from "../page/lit.js";
import { Keeping } from "./keeping.js";
import { Replay } from "./replay.js";

const TRY_AGAIN_MS = 1500;

// With `game` it is the owner's replay of a game in the list; without, a seat's of the open game.
const game = new URLSearchParams(location.search).get("game");
const token = game
  ? keptKey()
  : (claimToken() ?? new Store("sessionStorage", `seat/${window.name}`).get("token", null));
const base = game ? `home/games/${encodeURIComponent(game)}/` : "";
const wayBack = game || !token ? { href: "/games", label: "Games" } : { href: `/#${token}`, label: "Back to the game" };
const api = new Api(token);

const say = (words) =>
  render(
    titlePage(html`<p role="status">${words}</p><p><a class="way-out" href=${wayBack.href}>${wayBack.label}</a></p>`),
    document.body,
  );

async function fetchReplay() {
  for (;;) {
    try {
      return await (await api.open(`${base}replay`, {})).json();
    } catch (failure) {
      if (!(failure instanceof Failure)) throw failure;
      say(game && failure.unauthorised ? "Sign in at the list of games first." : failure.message);
      if (!failure.passing) return null;
      await pause(TRY_AGAIN_MS);
    }
  }
}

say(token ? "Going through the game…" : "Open the replay from your seat's page, or from the list of games.");
const fetched = token && (await fetchReplay());
if (fetched) {
  const replay = new Replay(
    fetched.record,
    (file) => replay.pictures.url(base + (file ? `replay/${file}` : "map")),
    api,
  );
  const keeping = new Keeping(replay, base, fetched.may);
  replay.set({ wayBack, papers: { [fetched.may.branch ? "Save, branch" : "Save"]: () => keeping.draw() } });
}
