import { button, given, html } from "../../page/lit.js";
import { capital } from "../../page/words.js";
import { entry, menu, sendTyped } from "./fields.js";
import { sheetOf, whole } from "./fleet.js";

const DESIGN = {
  speed: "Knots",
  tons: "Tons",
  guns: "Guns",
  tubes: "Tubes",
  mines: "Mines",
  belt: "Belt",
  deck: "Deck",
  turret: "Gun armour",
  aircraft: "Aircraft",
};

const isOpen = ({ view, busy }) => view.phase === "consider" && !view.facts.result && !busy;

/** In a campaign: new ships, as is usual in their class or to the admiral's own design. */
export function dockyard(page) {
  const { prices } = page.view.panels;
  if (!prices || page.view.phase !== "consider" || page.view.facts.result) return null;
  const wanted = page.memory.get("wanted", { kind: "destroyer", name: "", changes: {} });
  const { kind, name, changes } = wanted;
  const want = (more) => page.remember("wanted", { ...wanted, ...more });
  const design = { ...prices[kind].design, ...changes };
  const classes = Object.entries(prices).map(([one, { value }]) => [one, `${capital(one)} (${whole(value)})`]);
  const field = ([key, label]) =>
    entry(label, design[key], (value) => want({ changes: { ...changes, [key]: value } }), { numeric: key !== "guns" });
  const buy = async () =>
    (await sendTyped(page, { type: "buy", kind, name: name.trim() || null, design }, { ...DESIGN, name: "Name" })) &&
    want({ name: "" });
  return html`<section class="card" aria-label="Dockyard">
    <h2>Dockyard</h2>
    <div class="row hull">
      ${menu("Class", classes, kind, (one) => want({ kind: one, changes: {} }))}
      ${entry("Name", name, (text) => want({ name: text }), { numeric: false })}
    </div>
    <details>
      <summary>Her design</summary>
      <div class="row design">${Object.entries(DESIGN).map(field)}</div>
      <p class="aside">A changed design costs its own value by the formula.</p>
    </details>
    <div class="row spread">
      <p class="aside">${whole(page.view.facts.campaign.points[page.setup.side] ?? 0)} points to spend</p>
      ${button("Buy her", buy, { look: "primary", disabled: page.busy })}
    </div>
  </section>`;
}

export function repairButton(page, ship) {
  const { damaged, in_port, repair_points } = sheetOf(page.view, ship);
  const repair = () => page.send({ type: "repair", unit: ship.id });
  return given(page.view.panels.prices && damaged && page.view.panels.commands.includes(ship.id), () =>
    button(in_port ? `Repair for ${whole(repair_points)} points` : "Bring her into port to repair", repair, {
      disabled: !in_port || !isOpen(page),
    }),
  );
}
