import { button, given, html } from "../page/lit.js";
import { listed, seatName } from "../page/words.js";

/** The way to the QR codes, while any of these seats has yet to join. */
export function emptySeatsCard(station, seats = station.page.setup.seats.filter(({ role }) => role === "player")) {
  const away = (station.page.status.seats ?? []).filter(
    ({ seat, connected }) => !connected && seats.some((one) => one.seat === seat && !one.revoked),
  );
  return given(
    away,
    () => html`<section class="card" aria-label="Empty seats">
      <div class="row spread">
        <p>Waiting for ${listed(away.map(({ seat }) => seatName(seat)))}.</p>
        ${button("Show the QR codes", () => station.set({ drawer: "Seats" }))}
      </div>
    </section>`,
  );
}
