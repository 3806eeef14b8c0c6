import { textField } from "../bench/fields.js";
import { tableField, tableProblem, tableRemarks } from "../forces/table-field.js";
import { hasPlace } from "../forces/tree.js";
import { boxAround } from "../map/geometry.js";
import { query, upright } from "../map/marks.js";
import { symbol } from "../map/symbols.js";
import { iconButton } from "../page/icons.js";
import { button, checkbox, given, html, live, svg } from "../page/lit.js";
import { count, seatName } from "../page/words.js";
import { blockCard, doubtCards, missingCard } from "./block-cards.js";
import { Field } from "./field.js";
import { formationCard, formationList, placingCard } from "./formation-cards.js";
import { chartAndCards } from "./parts.js";

const COMMAND_REACH_MM = 17;
const UNNAMED = "Our game";

/** The blocks become the forces, and the game starts. */
export class ForcesStep {
  #page;
  #field;
  #fieldIsFor = null;

  constructor(page) {
    this.#page = page;
  }

  draw() {
    const page = this.#page;
    const { readings, readWith, map } = page.plan;
    const basis = JSON.stringify([readWith, readings]);
    if (this.#fieldIsFor !== basis) [this.#field, this.#fieldIsFor] = [new Field(page), basis];
    const field = this.#field;
    const { chart, lasso, muster } = field;
    muster.ask(field.request);
    const doubts = field.blocks.filter(({ doubt }) => doubt).length;
    const units = muster.answer?.units.length ?? 0;
    const [blocks, pasted, formations] = [field.blocks, field.pasted, field.formations];
    const picture = page.picture(readings.length === 1 ? readings[0].picture : map.picture);
    return chartAndCards({
      chart,
      close: () => field.choose({}),
      map: chart.draw(picture, (lens) => scene(field, { blocks, pasted, formations }, lens)),
      tools: html`${iconButton("map", "Drag to move the map", () => lasso.arm(!lasso.armed), { pressed: !lasso.armed })}
        ${iconButton("undo", "Undo", () => field.undo(), { disabled: !field.canUndo })}`,
      cards: cards(field),
      foot: html`${given(doubts, () => html`<p class="warning">${count(doubts, "doubtful block")} will be left out.</p>`)}
        ${button(muster.problem ? "Mend the forces first" : `Start with ${count(units, "unit")}`, () => this.#start(), { look: "primary", disabled: !muster.fresh })}`,
    });
  }

  #start() {
    const page = this.#page;
    const { name, start, map } = page.plan;
    page.work("Setting out the game…", async () => {
      const game = { ...this.#field.request, name: name.trim() || UNNAMED, start: start || "08:00", map: map.map };
      const { id } = await page.post("start/games", game);
      // From here the game is in the list, whether or not it opens.
      page.paint = () => {};
      page.forget();
      const opened = await page.post(`games/${encodeURIComponent(id)}/open`).catch(() => null);
      location.replace(opened ? `/#${opened.token}` : "/games");
    });
  }
}

function scene(field, { blocks, pasted, formations }, lens) {
  const { block, formation, spot } = field.chosen;
  const shown = formations.filter((one) => (one.seat || one.id === formation) && one.troops.some(hasPlace));
  const patch = ({ id, side, troops }) =>
    svg`<g class="command ${id === formation ? "picked" : ""}" data-side=${side}>
      ${troops.filter(hasPlace).map(({ x_mm, y_mm }) => svg`<circle cx=${x_mm} cy=${y_mm} r=${COMMAND_REACH_MM} />`)}
    </g>`;
  const label = ({ side, seat, name, troops }) => {
    const { left, right, top } = boxAround(troops.filter(hasPlace));
    const at = upright({ x_mm: (left + right) / 2, y_mm: top - COMMAND_REACH_MM }, lens);
    return svg`<text class="command-name" data-side=${side} y="-6" transform=${at}>${seat ? seatName(seat) : name}</text>`;
  };
  return [
    shown.map(patch),
    blocks.map((one) =>
      symbol(one, lens, { look: one.doubt ? "ghost" : "", ring: one.id === block ? "chosen" : null }),
    ),
    pasted.map((one) => symbol(one, lens)),
    blocks.filter(({ doubt }) => doubt).map((one) => query(one, lens)),
    shown.map(label),
    given(spot, () => svg`<circle class="lasso" r="9" transform=${upright(spot, lens)} />`),
    field.lasso.draw(),
  ];
}

function cards(field) {
  const { chosen, placing } = field;
  const block = field.blocks.find(({ id }) => id === chosen.block);
  const formation = field.formations.find(({ id }) => id === chosen.formation);
  return html`${given(placing, () => placingCard(field, placing))}
    ${given(chosen.spot, (spot) => missingCard(field, spot))}
    ${given(block, () => blockCard(field, block))}
    ${given(formation, () => formationCard(field, formation))}
    ${given(!placing, () => advice(field.page))} ${doubtCards(field)} ${formationList(field)} ${pasteCard(field)} ${gameCard(field.page)}`;
}

function advice({ plan: { readings, blocks } }) {
  const last = readings.at(-1);
  const ways = blocks.length
    ? "Draw a ring round each player's troops. Tap a block that is wrong, or the ground where one is missing."
    : "Tap the map to add a block, or paste the forces below.";
  const none = last?.found === 0 ? ["No blocks were found. Check the kit, and the map's printed width."] : [];
  return html`<p>${ways}</p>${[...none, ...(last?.advice ?? [])].map((text) => html`<p class="remark">${text}</p>`)}`;
}

function pasteCard({ page, muster }) {
  const { table, swapped, readings, wishes } = page.plan;
  // A pasted formation's id is only its place in the table.
  const others = Object.fromEntries(Object.entries(wishes).filter(([id]) => !/^u\d+$/.test(id)));
  const lineCount = (text) => text.split("\n").length;
  const onText = (text) => page.set({ table: text, wishes: lineCount(text) === lineCount(table) ? wishes : others });
  return html`<details class="card paste" ?open=${readings.length === 0 || table !== "" || muster.problem !== null}>
    <summary>Paste forces from a spreadsheet</summary>
    ${tableField(page, "home/start/text", table, onText)}
    ${muster.problem ? tableProblem(muster.problem) : given(muster.answer, (answer) => tableRemarks(answer, () => page.set({ swapped: !swapped })))}
  </details>`;
}

function gameCard(page) {
  const { name, start, onTable, readings } = page.plan;
  return html`<section class="card" aria-label="The game">
    <div class="asking">
      ${textField("Name of the game", name, (text) => page.set({ name: text }), { required: false, placeholder: UNNAMED })}
      <label class="asked"><span>It begins at</span>
        <input type="time" .value=${live(start)} @input=${({ target }) => page.set({ start: target.value })} />
      </label>
    </div>
    ${given(readings.length === 0, () => checkbox("We also move real blocks", onTable, (real) => page.set({ onTable: real })))}
    ${given(page.choices.game_is_open, () => html`<p class="aside">The game that is open now will be closed, and kept.</p>`)}
  </section>`;
}
