import { button, given, html } from "../page/lit.js";
import { count } from "../page/words.js";
import { choiceField } from "../teach/fields.js";
import { fileButton } from "./parts.js";
import { save } from "./progress.js";

const CLOSES_A_GAME = "This closes the game on the table. Its players must wait until it is resumed. Go on?";

export function recordScreen(page) {
  const { log_entries, is_read, is_written, review } = page.album;
  const turns = is_read ? review.turns.length : 0;
  const from = Math.min(turns, page.memory.get("play-from", turns));
  const addLog = ([file]) => page.work("Reading the log…", () => page.post("log", file));
  const go = (doing, request, address) => async () => {
    if (!is_written && !(await save(page))) return;
    page.work(doing, async () => {
      const seats = await page.api.get("home/seats");
      if (seats.some((seat) => seat.connected) && !confirm(CLOSES_A_GAME)) return;
      location.assign(`${address}#${(await page.post("open", request)).token}`);
    });
  };
  const options = Array.from({ length: turns }, (_, n) => [n + 1, `Turn ${n + 1}`]);
  return html`<div class="narrow">
    <section class="card" aria-label="The written log">
      <h2>Rolls and notes</h2>
      <p>If somebody kept a log, save it as CSV with the columns <code>turn</code>, <code>dice</code> and <code>note</code>.</p>
      ${given(log_entries, (rows) => html`<p role="status">The log has ${count(rows, "entry", "entries")}.</p>`)}
      <div class="row">
        ${fileButton(log_entries ? "Replace the log" : "Add a log", ".csv,.tsv,.txt,text/csv", addLog)}
        ${given(log_entries, () => button("Do without it", () => page.edit({ edit: "without", what: "log" })))}
      </div>
    </section>
    ${
      turns
        ? html`<section class="card" aria-label="Replay">
            <h2>Replay and publish</h2>
            <p>Exports say of every position which picture it came from, and how.</p>
            <div class="row">${button("Open the replay", go("Opening…", {}, "/replay"), { look: "primary" })}</div>
          </section>
          <section class="card" aria-label="Play on">
            <h2>Play on</h2>
            <p>A new game begins from that turn. This record stays as it is.</p>
            ${choiceField("From", from, options, (turn) => page.remember("play-from", Number(turn)))}
            <div class="row">${button("Play on", go("Setting out the game…", { turn: from }, "/"))}</div>
          </section>`
        : html`<p class="empty">Once the pictures are read, the game can be replayed and played on.</p>`
    }
  </div>`;
}
