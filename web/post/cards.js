import { apartMm, centreOf, pointOf } from "../map/geometry.js";
import { enclosures } from "../page/dispatch.js";
import { sideMark } from "../page/icons.js";
import { button, given, html } from "../page/lit.js";
import { branchById, lineage, standingOf } from "../page/troops.js";
import { count, listed, seatName } from "../page/words.js";
import { dispatchLines, isRiding, soonestFirst, title } from "./post-bag.js";

const STARTS_WITHIN_MM = 25;
const FILED_KEPT = 200;

export const troopsOf = (view, { unit }) => branchById(view, unit);

// A delay makes it news again.
const keyOf = ({ id, received }) => `${id}/${received}`;
const filed = (page) => page.memory.get("filed-dispatches", []);
const file = (page, one) => page.remember("filed-dispatches", [...filed(page), keyOf(one)].slice(-FILED_KEPT));

/** Paper to hand over, and orders that have reached troops or a commander whom he plays, until he files each. */
export function arrivalCards(desk) {
  const { view, page } = desk;
  const his = (one) =>
    !one.captor && (one.unit || view.commanders.some(({ seat, revoked }) => seat === one.to && revoked));
  const arrived = view.dispatches.filter((one) => one.state === "read" && !filed(page).includes(keyOf(one)));
  return arrived
    .filter(
      (one) => one.paper || (his(one) && (one.standing || one.kind === "report" || (one.unit && !troopsOf(view, one)))),
    )
    .map((one) => (his(one) ? arrivalCard(desk, one) : handOverCard(desk, one)));
}

const handOverCard = ({ page }, one) =>
  html`<section class="card urgent" aria-label="Paper note due">
    <div class="row spread unbroken">
      <p>${sideMark(one.side)}${title(one)} is due. <strong>Hand it to ${seatName(one.captor ?? one.to)}.</strong></p>
      ${button("Done", () => file(page, one))}
    </div>
  </section>`;

function arrivalCard(desk, one) {
  const { view, page } = desk;
  const show = () => desk.selectBranch(troopsOf(view, one));
  return html`<section class="card letter" data-side=${one.side} aria-label=${title(one)}>
    <h2>${sideMark(one.side)}${title(one)} <span class="aside">arrived ${one.received}</span></h2>
    <p class="written">${one.text}</p>
    ${enclosures(page, { ...one, paper: false })}
    <div class="row">
      ${acceptButton(desk, one)} ${given(troopsOf(view, one), () => button("Select them", show))}
      ${button("File", () => file(page, one))}
    </div>
  </section>`;
}

/** The sketch's first arrow becomes the troops' route. Where it starts at them, it is followed from where they are. */
function acceptButton(desk, order) {
  const troops = troopsOf(desk.view, order);
  const standing = troops && order.sketch ? standingOf(desk.view, troops) : [];
  const accept = async () => {
    const [arrow] = order.sketch;
    const here = [centreOf(standing), ...standing];
    const points = here.some((one) => apartMm(one, pointOf(arrow[0])) < STARTS_WITHIN_MM) ? arrow.slice(1) : arrow;
    if (await desk.change({ type: "route", unit: troops.id, points })) file(desk.page, order);
  };
  return given(standing, () => button("Accept as its march", accept, { look: "primary", disabled: desk.page.busy }));
}

/** For the selection's card: the order that these troops, or the nearest body above them, last had. */
export function standingOrder(desk, troops) {
  const orders = desk.view.dispatches.filter((one) => one.standing);
  const order = lineage(desk.view, troops).flatMap(({ id }) => orders.filter(({ unit }) => unit === id))[0];
  return given(
    order,
    () => html`<p class="standing-order"><span class="aside">${title(order)}, ${order.time}:</span> ${order.text}</p>
      ${given(!troopsOf(desk.view, order).attrs.route, () => acceptButton(desk, order))}`,
  );
}

/** Who has not yet written, and the couriers who are out. */
export function couriersCard(desk) {
  const { view } = desk;
  const riding = soonestFirst(view.dispatches.filter(isRiding));
  const silent = view.commanders.filter(({ ordered, ready, revoked }) => !(ordered || ready || revoked));
  const due = riding.filter(({ minutes_left }) => minutes_left !== null && minutes_left <= view.turn_minutes).length;
  const bag = () =>
    html`<details>
      <summary><span><strong>${count(riding.length, "dispatch", "dispatches")} on the way</strong> ${given(due, () => html`<span class="aside">${due} due by ${view.next_time}</span>`)}</span></summary>
      ${dispatchLines(desk, riding)}
    </details>`;
  const waiting = () =>
    html`<p class="aside">No orders yet from ${listed(silent.map(({ seat }) => seatName(seat)))}.</p>`;
  const asking = view.held ? [] : silent;
  return given(
    riding.length + asking.length,
    () =>
      html`<section class="card couriers" aria-label="Couriers">${given(asking, waiting)}${given(riding, bag)}</section>`,
  );
}
