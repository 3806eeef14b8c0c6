import { button, given, html } from "../page/lit.js";
import { listed, seatName } from "../page/words.js";

/** Before the first change to a game, the way to the QR codes for commanders who have yet to join. */
export function emptySeats(desk) {
  const { view, page } = desk;
  const away = (page.status.seats ?? []).filter(
    ({ seat, connected }) => view.commanders.some((one) => one.seat === seat && !one.revoked) && !connected,
  );
  return given(
    !view.undo && away,
    () => html`<section class="card" aria-label="Empty seats">
      <div class="row spread">
        <p>Waiting for ${listed(away.map(({ seat }) => seatName(seat)))}.</p>
        ${button("Show the QR codes", () => desk.set({ drawer: "Seats" }))}
      </div>
    </section>`,
  );
}
