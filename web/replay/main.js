import { fetchSlowly } from "../bench/slow-work.js";
import { keptKey } from "../home/key.js";
import { Api, Failure, pause } from "../link/api.js";
import { Store } from "../link/storage.js";
import { claimToken, couldBeKey } from "../link/token.js";
import { titlePage } from "../page/join.js";
import { html, render } from "../page/lit.js";
import { Keeping } from "./keeping.js";
import { Replay } from "./replay.js";

const TRY_AGAIN_MS = 1500;
const NOT_ADMITTED = "Open the replay from your seat's page, or sign in at the list of games.";

// With `game` it is the owner's replay of a game in the list; without, a seat's of the open game.
const query = new URLSearchParams(location.search);
const game = query.get("game");
const token = game
  ? keptKey()
  : (claimToken() ?? new Store("sessionStorage", `seat/${window.name}`).get("token", null));
const base = game ? `home/games/${encodeURIComponent(game)}/` : "";
const wayBack = whence();
const api = new Api(token);

function whence() {
  if (!game && couldBeKey(token)) return { href: `/#${token}`, label: "Back to the game" };
  if (query.get("from") !== "digitise") return { href: "/games", label: "Games" };
  return { href: `/digitise?${new URLSearchParams({ album: game })}`, label: "Back to the review" };
}

const say = (words) =>
  render(
    titlePage(html`<p role="status">${words}</p><p><a class="way-out" href=${wayBack.href}>${wayBack.label}</a></p>`),
    document.body,
  );

async function fetchReplay() {
  for (;;) {
    try {
      return await fetchSlowly(api, `${base}replay`);
    } catch (failure) {
      if (!(failure instanceof Failure)) throw failure;
      say(failure.unauthorised ? NOT_ADMITTED : failure.message);
      if (!failure.passing) return null;
      await pause(TRY_AGAIN_MS);
    }
  }
}

say(couldBeKey(token) ? "Going through the game…" : NOT_ADMITTED);
const fetched = couldBeKey(token) && (await fetchReplay());
if (fetched) {
  const replay = new Replay(
    fetched.record,
    (file) => replay.pictures.url(base + (file ? `replay/${file}` : "map")),
    api,
  );
  document.title = `Replay · ${fetched.record.name}`;
  const keeping = new Keeping(replay, base, fetched.may);
  replay.set({ wayBack, papers: { [fetched.may.branch ? "Save, branch" : "Save"]: () => keeping.draw() } });
}
