import { pointOf } from "../map/geometry.js";
import { upright } from "../map/marks.js";
import { given, svg } from "../page/lit.js";
import { standingOf } from "../page/troops.js";
import { seatName } from "../page/words.js";
import { troopsOf } from "./cards.js";
import { title } from "./post-bag.js";
import { sketchLines } from "./sketch.js";

const standing = (view) => view.dispatches.filter((one) => one.standing && troopsOf(view, one));

/** Under the blocks: the sketches of standing orders that are not yet marches, and where commanders are who know apart. */
export const orderLines = (view, lens) => [
  standing(view)
    .filter((one) => one.sketch && !troopsOf(view, one).attrs.route)
    .map((one) => sketchLines(one.sketch, one.side, lens, "order")),
  view.commanders
    .filter(({ place }) => view.apart && place)
    .map(
      ({ seat, side, place }) => svg`<g class="here" data-side=${side} transform=${upright(pointOf(place), lens)}>
        <title>${seatName(seat)} is here</title><circle r="18" />
      </g>`,
    ),
];

export const orderLabels = (view) =>
  standing(view)
    .map((one) => ({
      text: `“${one.text}”`,
      side: one.side,
      look: "order",
      blocks: one.text ? standingOf(view, troopsOf(view, one)) : [],
    }))
    .filter(({ blocks }) => blocks.length);

export const couriers = (view, lens) =>
  view.dispatches.map((one) =>
    given(
      !one.captor && one.courier,
      (place) => svg`<g class="courier" data-side=${one.side}>
        <title>${title(one)}, due ${one.due}</title>
        <path d="M${one.way.join("L")}" /><circle r="5" transform=${upright(pointOf(place), lens)} />
      </g>`,
    ),
  );
