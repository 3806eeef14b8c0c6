import { pause } from "../link/api.js";
import { signIn } from "../link/seat.js";
import { sideMark } from "../page/icons.js";
import { button, given, html, keyed, render } from "../page/lit.js";
import { notices } from "../page/notices.js";
import { seatName } from "../page/words.js";
import { nameLandmarks } from "./landmarks.js";
import { SimulatedTable } from "./simulated-table.js";

const POLL_EVERY_MS = 500;
const TABLE = { seat: "simulated-table", side: null };
const TAB_NAMES = { [TABLE.seat]: "table", table: "table’s page" };

const page = await signIn();
if (page) await start();

async function start() {
  const table = new SimulatedTable(page);
  let seats = [];
  page.paint = () => render(html`${stage(table, seats)}${notices(page)}`, document.body);
  await page.attempt(async () => {
    seats = await page.api.get("demo/seats");
  });
  for (;;) {
    if (!document.hidden) await table.refresh();
    await pause(POLL_EVERY_MS);
  }
}

/** A side has one pane, whatever its seats: a browser keeps only six connections to a server, and a page holds one. */
function stage(table, seats) {
  const shown = page.memory.get("pane", TABLE.seat);
  const firsts = seats.filter((seat) => seat === seats.find(({ side }) => side === seat.side));
  const tab = ({ seat, side }) =>
    html`<button type="button" aria-current=${seat === shown} @click=${() => page.remember("pane", seat)}>
      ${side ? sideMark(side) : null}${TAB_NAMES[seat] ?? side ?? seat}
    </button>`;
  const comrades = (first) => seats.filter(({ side }) => side === first.side);
  return html`<div class="demo ${page.setup.rules.umpired ? "" : "no-umpire"}">
    <nav class="tabs" aria-label="Seats">${[TABLE, ...firsts].map(tab)}</nav>
    <main class="pane simulated" aria-label="The simulated table" data-shown=${shown === TABLE.seat}>${table.draw()}</main>
    ${firsts.map((first) => pane(comrades(first), first.seat === shown))}
  </div>`;
}

function pane(seats, shown) {
  const key = `seat/${seats[0].side}`;
  const { seat, side, token } = seats.find((one) => one.seat === page.memory.get(key, null)) ?? seats[0];
  const choice = (one) =>
    button(seatName(one.seat), () => page.remember(key, one.seat), { pressed: one.seat === seat });
  return html`<div class="pane seated" data-side=${side ?? "none"} data-shown=${shown}>
    ${given(seats.length > 1, () => html`<nav aria-label="Seats of ${side}">${seats.map(choice)}</nav>`)}
    ${keyed(seat, html`<iframe name=${seat} title=${seatName(seat)} src="/#${token}" @load=${({ target }) => side && nameLandmarks(target)}></iframe>`)}
  </div>`;
}
