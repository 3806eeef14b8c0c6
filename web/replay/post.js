import { pointOf } from "../map/geometry.js";
import { upright } from "../map/marks.js";
import { routeLine } from "../map/routes.js";
import { sideMark } from "../page/icons.js";
import { given, html, svg } from "../page/lit.js";
import { capital, listed, seatName } from "../page/words.js";

const STATES = { riding: "On its way", sealed: "Still sealed", read: "Read", lost: "Lost" };

/** The couriers on their ways, and the sketches on this turn's dispatches. */
export function post({ dispatches = [], reports = [] }, side, lens) {
  const rider = (one) =>
    svg`${routeLine(one.way.map(pointOf), one.side, lens)}
      <g class="courier" data-side=${one.side} transform=${upright(pointOf(one.courier), lens)}>
        <title>${heading(one)}</title><rect x="-9" y="-6" width="18" height="12" /><path d="M-9-6L0 1L9-6" />
      </g>`;
  const sketch = (one) =>
    one.sketch?.map(
      (line) => svg`<polyline class="sketched" data-side=${one.side ?? side} points=${line.join(" ")} />`,
    );
  return [[...dispatches, ...reports].map(sketch), dispatches.filter(({ courier }) => courier).map(rider)];
}

function heading({ kind, writer, from, addressee, to }) {
  const [author, reader] = [writer ?? (from && seatName(from)), addressee ?? listed([to ?? []].flat().map(seatName))];
  return [capital(kind), author && `from ${author}`, reader && `to ${reader}`].filter(Boolean).join(" ");
}

const paper = (replay, one, mark, remarks) =>
  html`<article class="dispatch">
    <header><h3>${mark}${heading(one)}</h3><span class="when">${one.time}</span></header>
    <p class="written">${one.text}</p>
    ${given(one.photo && replay.pictureUrl(`notes/${one.photo}.jpg`), (url) => html`<img src=${url} alt="The paper note" />`)}
    ${given(remarks.filter(Boolean), (all) => html`<p class="aside">${capital(all.join("; "))}</p>`)}
  </article>`;

/** As its reader or writer had it. */
export const report = (replay, one) =>
  paper(replay, one, null, [one.received && `received at ${one.received}`, one.seal === "captured" && "captured"]);

/** As the umpire knew it. */
export const dispatch = (replay, one) =>
  paper(replay, one, sideMark(one.side), [
    STATES[one.state],
    one.due && `due at ${one.due}`,
    one.captor && `taken for ${seatName(one.captor)}`,
    one.false && "false",
    one.altered && "altered by the umpire",
  ]);
