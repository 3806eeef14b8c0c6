import { button, given, html, live, svg } from "../../page/lit.js";
import { capital, count, listed } from "../../page/words.js";

const SOURCES = ["tray", "keypad", "computer"];
const FACES_NAMED = 4;
const MOST_KEYS = 20;
const ORDER = { keypad: "Tap them in order, any large die first.", tray: "The large die comes first." };
// Cells of a three-by-three grid, counted from the top left.
const PIPS = [[4], [2, 6], [2, 4, 6], [0, 2, 6, 8], [0, 2, 4, 6, 8], [0, 2, 3, 5, 6, 8]];

export function face(value) {
  const pip = (cell) => svg`<circle cx=${6.5 + (cell % 3) * 5.5} cy=${6.5 + Math.floor(cell / 3) * 5.5} r="2" />`;
  return html`<svg class="die" viewBox="0 0 24 24" role="img" aria-label=${value}>
    <rect x="1" y="1" width="22" height="22" rx="4" />${PIPS[value - 1]?.map(pip) ?? svg`<text x="12" y="12">${value}</text>`}
  </svg>`;
}

export const diceInWords = (number) => count(number, "die", "dice");

export function sourceSwitch({ page, view }) {
  const choose = (source) =>
    button(capital(source), () => page.send({ type: "dice-source", source }), { pressed: source === view.dice_source });
  return html`<div class="segments" role="group" aria-label="Dice come from">${SOURCES.map(choose)}</div>`;
}

/** A tray reads only ordinary dice. */
export const sourceFor = ({ dice_source }, { sides }) =>
  dice_source === "tray" && sides !== PIPS.length ? "keypad" : dice_source;

export const sameFaces = (faces, give, disabled) =>
  button(`Use the same faces${faces.length > FACES_NAMED ? "" : `: ${listed(faces.map(String))}`}`, () => give(faces), {
    disabled,
  });

/** The ways to answer a request for dice other than the big button. `give` takes the faces. */
export function diceControls(desk, { question, offered }, give, disabled) {
  const source = sourceFor(desk.view, question);
  const trayless =
    source === "tray" && !desk.view.devices.some((device) => device.connected && /dice|tray/.test(device.kind));
  const keys = source === "keypad" && question.sides <= MOST_KEYS;
  const typed = question.dice > FACES_NAMED || (source === "keypad" && !keys);
  const order = question.ordered && question.dice === 2 && ORDER[source];
  const hint = order || (keys && question.dice > 1 && `Tap ${question.dice} faces.`);
  return html`<div class="dice">
    <p>${question.prompt} ${given(hint, () => html`<span class="aside">${hint}</span>`)}</p>
    ${given(keys, () => keypad(desk, question, give, disabled))}
    ${given(typed, () => digitRow(desk, question, give, disabled))}
    ${given(trayless, () => html`<p class="remark">No tray is connected. Use the keypad or the computer.</p>`)}
    <div class="row">${given(offered, (faces) => sameFaces(faces, give, disabled))}${sourceSwitch(desk)}</div>
  </div>`;
}

/** Faces of one digit need no spaces between them, and on a ten-sided die 0 is 10. */
export function typedFaces({ keyed }, { sides }) {
  const words = (keyed.text ?? "").split(/[\s,;.]+/).filter(Boolean);
  const digits = (word) => (sides < 10 || (sides === 10 && word !== "10") ? [...word] : [word]);
  return words.flatMap(digits).map((word) => (/^0+$/.test(word) && [10, 100].includes(sides) ? sides : Number(word)));
}

/** A box for a row of faces. While it is empty, `otherwise` stands in place of its button. */
export function digitRow(desk, question, give, disabled, otherwise) {
  const { dice, sides } = question;
  const faces = typedFaces(desk, question);
  const wrong = faces.findIndex((value) => !(Number.isInteger(value) && value >= 1 && value <= sides));
  const fault =
    (wrong >= 0 && `Face ${wrong + 1} is not from 1 to ${sides}.`) ||
    (faces.length > dice && `${faces.length} faces, and only ${diceInWords(dice)}.`);
  const ready = !disabled && !fault && faces.length === dice;
  const submit = async (event) => {
    event.preventDefault();
    if (!ready) return;
    await give(faces);
    if (!desk.page.problem) desk.set({ keyed: { question: null, faces: [] } });
  };
  const use = html`<button class="primary" ?disabled=${!ready}>${faces.length === dice ? "Use them" : `${faces.length} of ${dice}`}</button>`;
  return html`<form class="one-line" @submit=${submit}>
    <input type="text" inputmode=${sides > 10 ? "decimal" : "numeric"} autocomplete="off" aria-label="Faces thrown"
      placeholder="Or type ${count(dice, "face")}" .value=${live(desk.keyed.text ?? "")}
      @input=${({ target }) => desk.set({ keyed: { question: null, faces: [], text: target.value } })} />
    ${faces.length || !otherwise ? use : otherwise}
    ${given(fault, () => html`<p class="remark" role="status">${fault}</p>`)}
  </form>`;
}

function keypad(desk, question, give, disabled) {
  const asked = JSON.stringify(question);
  const faces = desk.keyed.question === asked ? desk.keyed.faces : [];
  const keep = (kept) => desk.set({ keyed: { question: asked, faces: kept } });
  const press = (value) => {
    const all = [...faces, value];
    keep(all.length < question.dice ? all : []);
    if (all.length === question.dice) give(all);
  };
  const values = Array.from({ length: question.sides }, (_, index) => index + 1);
  return html`<div class="keypad" role="group" aria-label="Keypad">
      ${values.map((value) => button(face(value), () => press(value), { look: "bare", disabled }))}
    </div>
    ${given(faces, () => html`<div class="row">So far ${faces.map(face)}${button("Clear", () => keep([]), { look: "bare" })}</div>`)}`;
}
