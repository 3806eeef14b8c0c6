import { sideMark } from "../../page/icons.js";
import { given, html } from "../../page/lit.js";
import { capital, count, figure } from "../../page/words.js";
import { called, sheetOf, ships, whole } from "./fleet.js";
import { targetPicture } from "./target.js";

/** Every ship's sheet, a side's own first: the players check each other. `more(ship)` adds to each. */
export const sheets = (view, more = () => null) => ships(view).map((ship) => sheetCard(view, ship, more(ship)));

export function sheetCard(view, ship, more) {
  const sheet = sheetOf(view, ship);
  const title = called(view, ship);
  return html`<section class="card sheet" data-side=${ship.side} aria-label="Sheet of ${title}">
    <div class="row spread">
      <h2>${sideMark(ship.side)}${title} ${given(ship.name, () => html`<span class="aside">${sheet.called}</span>`)}</h2>
      ${given(sheet.fate, (fate) => html`<strong class="stamp">${fate}</strong>`)}
    </div>
    <dl class="facts">
      ${particulars(view, ship, sheet).map(([name, value]) => html`<div><dt>${name}</dt><dd>${value}</dd></div>`)}
    </dl>
    ${given(view.panels.terms.edition === 1932, () => tracks(sheet))}
    ${given(ship.attrs.holes, (holes) => targetPicture(view, ship, holes.view))} ${more}
  </section>`;
}

const ofFull = (now, full) => (now === full ? now : `${now} of ${full}`);

function particulars(view, { attrs }, sheet) {
  const { built } = sheet;
  const making = attrs.making ?? attrs.knots;
  const silent = sheet.mounts.filter(({ guns, of }) => guns < of);
  const rigged = sheet.paravanes_from <= view.turn ? "rigged" : `ready in move ${sheet.paravanes_from}`;
  return [
    ["Speed", `${ofFull(figure(sheet.knots), figure(built.speed))} knots`],
    ["Making", making !== undefined && count(Math.round(making), "knot")],
    ["Turn", `${sheet.turn_deg}°`],
    ["Guns", sheet.guns],
    [
      "Out of action",
      silent.map(({ guns, of, calibre, section }) => `${of - guns} × ${calibre}-inch ${section}`).join(", "),
    ],
    ["Torpedoes", built.tubes && ofFull(`${sheet.torpedoes}`, `${built.tubes}`)],
    ["Mines", built.mines],
    ["Aircraft", built.aircraft && ofFull(`${sheet.aircraft}`, `${built.aircraft}`)],
    [
      "Armour",
      (built.belt || built.deck || built.turret) && `belt ${built.belt}″, deck ${built.deck}″, guns ${built.turret}″`,
    ],
    ["Wireless", !sheet.wireless && "out"],
    ["Paravanes", sheet.paravanes_from && rigged],
    ["Value", ofFull(whole(sheet.value), whole(sheet.full_value))],
    ["Repair points", sheet.repair_points && !sheet.fate && whole(sheet.repair_points)],
  ].filter(([, value]) => value);
}

function tracks(sheet) {
  const track = ({ numbers, struck, total }) =>
    html`<td>
      <span aria-hidden="true">
        ${numbers.map((number, n) => html`<b class=${n < struck ? "struck" : n < total ? "begun" : ""}>${number}</b>`)}
      </span>
      <span class="unseen">${figure(total)} of ${numbers.length}</span>
    </td>`;
  const there = (section) => sheet.tracks.filter((one) => one.section === section);
  return html`<table class="tracks">
      <thead><tr><td></td><th scope="col">Fires</th><th scope="col">Leaks</th></tr></thead>
      <tbody>
        ${["forward", "amidships", "aft"].map(
          (section) => html`<tr><th scope="row">${capital(section)}</th>${there(section).map(track)}</tr>`,
        )}
      </tbody>
    </table>
    ${sheet.tracks.map(({ harm, section, effect }) =>
      given(effect, () => html`<p class="remark">${capital(harm)} ${section}: ${effect}</p>`),
    )}`;
}
