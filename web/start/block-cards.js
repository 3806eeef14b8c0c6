import { sideMark } from "../page/icons.js";
import { TROOP_KINDS } from "../page/kinds.js";
import { button, given, html, live } from "../page/lit.js";
import { idsOf } from "../page/troops.js";
import { capital, count, spoken } from "../page/words.js";

const CROP_MM = 44;
const TURNS = [
  ["Left", -15],
  ["Right", 15],
  ["Quarter turn", 90],
  ["About", 180],
];

const pieceName = (name) => capital(spoken(name));

export function doubtCards(field) {
  const doubts = field.blocks.filter(({ doubt }) => doubt);
  const ids = idsOf(doubts);
  return given(
    doubts,
    () => html`<h2 class="rubric">${count(doubts.length, "doubtful block")}</h2>
      ${doubts.filter(({ id }) => id !== field.chosen.block).map((block, n) => blockCard(field, block, n ? `Doubtful block ${n + 1}` : "Doubtful block"))}
      ${given(
        doubts.length > 1,
        () => html`<div class="row">
          ${button("All are right", () => field.mend(ids, { doubt: null }))}${button("None is a block", () => field.mend(ids))}
        </div>`,
      )}`,
  );
}

export function blockCard(field, block, label = "Block") {
  const { id, doubt, piece, facing_deg } = block;
  const turn = ([way, degrees]) =>
    button(way, () => field.mend([id], { facing_deg: (facing_deg + degrees + 360) % 360 }));
  const option = ({ name }) =>
    html`<option value=${name} .selected=${live(name === piece)}>${pieceName(name)}</option>`;
  return html`<section class="card mending ${doubt ? "urgent" : "chosen"}" aria-label=${label}>
    ${crop(field, block)}
    <div>
      <select aria-label="Piece" @change=${({ target }) => field.mend([id], { piece: target.value, kind: null, doubt: null })}>
        ${field.page.kit.pieces.map(option)}
      </select>
      ${given(doubt, () => html`<p class="remark">${capital(doubt)}.</p>`)}
      <div class="row">
        ${given(doubt, () => button("It is right", () => field.mend([id], { doubt: null }), { look: "primary" }))}
        ${button("Not a block", () => field.mend([id]))}
      </div>
    </div>
    ${given(field.chosen.block === id, () => plainBlocks(field, [block]))}
    ${given(field.chosen.block === id, () => html`<div class="segments" role="group" aria-label="Turn it">${TURNS.map(turn)}</div>`)}
  </section>`;
}

/** What plain blocks stand for, and which way they face, since a photo shows neither. */
export function plainBlocks(field, blocks) {
  const plain = blocks.filter((block) => field.isPlain(block));
  const ids = idsOf(plain);
  const choice = (kind) =>
    button(capital(kind), () => field.mend(ids, { kind }), { pressed: plain.every((one) => one.kind === kind) });
  const about = () => field.mend(ids, ({ facing_deg }) => ({ facing_deg: (facing_deg + 180) % 360 }));
  return given(
    plain,
    () => html`<div class="row kinds" role="group" aria-label="Kind of troops">
      ${TROOP_KINDS.map(choice)}${given(plain.length > 1, () => button("Face about", about))}
    </div>`,
  );
}

export function missingCard(field, spot) {
  const offer = (piece) => button(html`${sideMark(piece.side)}${pieceName(piece.name)}`, () => field.add(piece, spot));
  return html`<section class="card chosen" aria-label="New block">
    <div class="row spread"><h2>Add a block here</h2>${button("Cancel", () => field.choose({}))}</div>
    <div class="offers">${field.page.kit.pieces.map(offer)}</div>
  </section>`;
}

/** The photo round the block, with the front as it was read. */
function crop({ page, sheet }, { picture, x_mm, y_mm, facing_deg, size_mm }) {
  const reach = Math.max(CROP_MM / 2, ...size_mm);
  const [x, y] = size_mm.map((side) => side / 2 + 2);
  return html`<svg class="close-up" viewBox="${x_mm - reach} ${y_mm - reach} ${2 * reach} ${2 * reach}" aria-hidden="true">
    <image href=${page.picture(picture ?? page.plan.readings[0]?.picture ?? page.plan.map.picture) ?? "data:,"}
      width=${sheet.width_mm} height=${sheet.height_mm} preserveAspectRatio="none" />
    <path d="M${-x} ${y}V${-y}H-2l2-3 2 3H${x}V${y}z" transform="translate(${x_mm} ${y_mm}) rotate(${facing_deg})" />
  </svg>`;
}
