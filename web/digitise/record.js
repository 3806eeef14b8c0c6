import { choiceField } from "../bench/fields.js";
import { fileButton, TABLES } from "../bench/file-button.js";
import { button, given, html } from "../page/lit.js";
import { count } from "../page/words.js";
import { save } from "./progress.js";

const CLOSES_A_GAME = "This closes the game on the table. Its players must wait until it is resumed. Go on?";

export function recordScreen(page) {
  const { log_entries, is_read, is_written, review } = page.album;
  const turns = is_read ? review.turns.length : 0;
  const from = Math.min(turns, page.memory.get("play-from", turns));
  const addLog = ([file]) => page.work("Reading the log…", () => page.post("log", file));
  const onceSaved = (doing, work) => async () => (is_written || (await save(page))) && page.work(doing, work);
  const replay = onceSaved("Opening…", () => openReplay(page));
  const playOn = onceSaved("Setting out the game…", () => putOnTheTable(page, { turn: from }, "/"));
  const options = Array.from({ length: turns }, (_, n) => [n + 1, `Turn ${n + 1}`]);
  return html`<div class="narrow">
    <section class="card" aria-label="The written log">
      <h2>Rolls and notes</h2>
      <p>If somebody kept a log, save it as CSV with the columns <code>turn</code>, <code>dice</code> and <code>note</code>.</p>
      ${given(log_entries, (rows) => html`<p role="status">The log has ${count(rows, "entry", "entries")}.</p>`)}
      <div class="row">
        ${fileButton(log_entries ? "Replace the log" : "Add a log", TABLES, addLog)}
        ${given(log_entries, () => button("Do without it", () => page.edit({ edit: "without", what: "log" })))}
      </div>
    </section>
    ${
      turns
        ? html`<section class="card" aria-label="Replay">
            <h2>Replay and publish</h2>
            <p>Watch the game, and save it as a web page, a report or a table. Each position names the picture that it came from.</p>
            <div class="row">${button("Open the replay", replay, { look: "primary" })}</div>
          </section>
          <section class="card" aria-label="Play on">
            <h2>Play on</h2>
            <p>A new game begins from that turn. This record stays as it is.</p>
            ${choiceField("From", from, options, (turn) => page.remember("play-from", Number(turn)))}
            <div class="row">${button("Play on", playOn)}</div>
          </section>`
        : html`<p class="empty">Once the pictures are read, the game can be replayed and played on.</p>`
    }
  </div>`;
}

/** A game in the list is replayed without disturbing the one on the table. One that lies elsewhere has to be opened. */
async function openReplay(page) {
  const { games } = await page.api.get("home/games");
  if (!games.some(({ id }) => id === page.id)) return putOnTheTable(page, {}, "/replay");
  location.assign(`/replay?${new URLSearchParams({ game: page.id, from: "digitise" })}`);
}

async function putOnTheTable(page, request, address) {
  const seats = await page.api.get("home/seats");
  if (seats.some((seat) => seat.connected) && !confirm(CLOSES_A_GAME)) return;
  location.assign(`${address}#${(await page.post("open", request)).token}`);
}
