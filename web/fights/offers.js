import { listFirst } from "../page/forms.js";
import { button, given, html } from "../page/lit.js";
import { keptTables } from "./field-fire.js";

const OF_THE_BOOK_AT_HAND = 2;
const TABLES_AT_HAND = 3;
const HIS_OWN = ["free", "table", "decree"];

/** The book's first rulings, the club's first tables and the umpire's own are buttons, and the rest a list. */
export function rulingsOnOffer(desk, takes, firstLook) {
  const { procedures } = desk.page.setup;
  const offer = (procedure) => ({ title: procedure.title, take: () => desk.drawUp(procedure) });
  const named = (name) => procedures.filter((procedure) => procedure.name === name);
  const book = procedures.filter((one) => one.takes === takes && !HIS_OWN.includes(one.name)).map(offer);
  const tables = named("table").flatMap((procedure) =>
    keptTables(desk.view).map(({ title }) => ({ title, take: () => ruleBy(desk, procedure, title) })),
  );
  const own = [...named("free"), ...named("decree").filter((one) => one.takes === takes)].map(offer);
  const ofTheBook = desk.page.game.rulingsAtHand ?? OF_THE_BOOK_AT_HAND;
  const atHand = [...book.slice(0, ofTheBook), ...own, ...tables.slice(0, TABLES_AT_HAND)];
  const others = [...book.slice(ofTheBook), ...tables.slice(TABLES_AT_HAND)];
  const disabled = Boolean(desk.view.pending);
  const list = () =>
    html`<select class="others" aria-label="Other rulings" ?disabled=${disabled} @keydown=${listFirst}
      @change=${({ target }) => others[target.selectedIndex - 1].take()}>
      <option hidden>Other…</option>
      ${others.map(({ title }) => html`<option>${title}</option>`)}
    </select>`;
  const one = ({ title, take }, index) => button(title, take, { look: index === 0 ? firstLook : "", disabled });
  return [atHand.map(one), given(others, list)];
}

function ruleBy(desk, procedure, table) {
  desk.drawUp(procedure);
  desk.draft.changes = { table };
}
