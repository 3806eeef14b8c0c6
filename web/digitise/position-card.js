import { choiceField, settledField } from "../bench/fields.js";
import { button, given, html, keyed } from "../page/lit.js";
import { capital, spoken } from "../page/words.js";

const NEW = "";
const TURNS = [
  ["↺ 15°", -15],
  ["↻ 15°", 15],
  ["↻ 90°", 90],
];

export const pieceOptions = (review) => review.read.pieces.map(({ name }) => [name, capital(spoken(name))]);

export const marks = ({ mark, link }) => [mark, link === "guessed" && "link guessed"].filter(Boolean).join(", ");

export function positionCard(review, position) {
  const { name, doubt, confidence, picture, piece, link, unit } = position;
  const amend = (changes) => review.amend(position, changes);
  const side = review.pieceOf(piece).side;
  const away = (one) => Math.hypot(one.x_mm - position.x_mm, one.y_mm - position.y_mm);
  const earlier = review.read.before.filter((one) => review.pieceOf(one.piece).side === side);
  const units = earlier.toSorted((one, other) => away(one) - away(other)).map((one) => [one.unit, one.name]);
  const relink = (id) => {
    const was = earlier.find((one) => one.unit === id);
    amend(was ? { was: { picture: was.anchor, block: was.key } } : { new: true });
  };
  return html`<section class="card chosen" aria-label="The chosen piece" tabindex="-1">
    <h2>${name}</h2>
    ${given(doubt, () => html`<p class="remark">Doubtful: ${doubt}.</p>`)}
    <p class="aside">
      ${capital(marks(position))}. From ${picture}, ${Math.round(100 * confidence)}% sure. ${where(review, position)}.
    </p>
    ${given(link === "guessed", () => html`<p class="aside">It may be another unit of the turn before. Check “Same unit as”.</p>`)}
    <div class="row">
      ${button("It is right", () => review.settle(position, {}), { look: "primary" })}
      ${button("No piece here", () => review.settle(position, { gone: true }))}
    </div>
    <div class="row" role="group" aria-label="Turn it">
      ${TURNS.map(([label, deg]) => button(label, () => review.nudge(position, [0, 0], deg)))}
      <span class="aside">Drag it to move it.</span>
    </div>
    <div class="asking">
      ${choiceField("Type", piece, pieceOptions(review), (chosen) => amend({ piece: chosen }))}
      ${given(earlier, () => choiceField("Same unit as", link ? unit : NEW, [[NEW, "none: it is new"], ...units], relink))}
      <div class="wide">${keyed(
        unit,
        settledField("Name", name, (text) => text && amend({ name: text })),
      )}</div>
    </div>
  </section>`;
}

function where(review, { x_mm, y_mm }) {
  if (review.page.album.width_mm) return `At ${x_mm.toFixed(0)}, ${y_mm.toFixed(0)} mm`;
  const [across, down] = review.shares([x_mm, y_mm]).map((share) => (100 * share).toFixed(1));
  return `${across}% across the map and ${down}% down`;
}
