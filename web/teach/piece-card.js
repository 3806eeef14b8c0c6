import { choiceField, numberField, textField, wordField } from "../bench/fields.js";
import { iconButton } from "../page/icons.js";
import { MARKER_KINDS, SIDES, TROOP_KINDS } from "../page/kinds.js";
import { given, html } from "../page/lit.js";

const KINDS = ["plain", ...TROOP_KINDS, "exchange", ...MARKER_KINDS];
const SYMMETRIES = [
  [360, "has a front"],
  [180, "same half round"],
  [90, "same four ways"],
  [0, "is round"],
];
const TO_THE_TOP_DEG = { top: 0, right: -90, bottom: 180, left: 90 };
const LEAST_VIEW_MM = 24;

export function pieceCard(lesson, piece) {
  const { answers, key } = piece;
  const answer = (field) => (value) => lesson.answer(piece, { [field]: value });
  const [frontage, depth] = TO_THE_TOP_DEG[answers.front] % 180 ? [...piece.size_mm].reverse() : piece.size_mm;
  const found = lesson.marks.filter((mark) => mark.key === key).length;
  return html`<section class="card specimen" aria-label="Piece ${key}">
    <header>
      <h3>${key}. <span class="aside">${frontage} × ${depth} mm${found ? `, ${found} found` : ""}</span></h3>
      <div class="row">
        ${iconButton("turn", "Turn its front to the top", () => lesson.turn(piece), { look: "bare" })}
        ${iconButton("close", "Drop this piece", () => lesson.drop(piece), { look: "bare" })}
      </div>
    </header>
    <figure>
      <figcaption>${answers.kind === "plain" || answers.symmetry === 0 ? "no front" : "▲ front"}</figcaption>
      ${face(piece)}
    </figure>
    <div class="asking">
      ${wordField("Side", answers.side, SIDES, answer("side"))}
      ${wordField("Kind", answers.kind, KINDS, answer("kind"))}
      <div class="wide">${textField("Name", answers.name, answer("name"))}</div>
    </div>
    <div class="asking measures">
      <div @change=${() => lesson.recut(piece)}>${numberField("Height, mm", answers.height_mm, answer("height_mm"))}</div>
      ${given(
        answers.kind !== "plain",
        () => html`${numberField("Score marks", answers.scores ?? "", answer("scores"), { required: false })}
          ${choiceField("Its face", answers.symmetry, SYMMETRIES, (turn) => answer("symmetry")(Number(turn)))}`,
      )}
    </div>
    ${given(answers.kind === "plain", () => html`<p class="aside">Its kind and facing will come from its unit.</p>`)}
    ${given(piece.doubt, (doubt) => html`<p class="remark">${doubt}</p>`)}
  </section>`;
}

function face({ face, size_mm: [width, depth], answers }) {
  const side = 1.1 * Math.max(width, depth, LEAST_VIEW_MM);
  return html`<svg viewBox="${-side / 2} ${-side / 2} ${side} ${side}" role="img" aria-label="Its top face">
    <image href=${face} x=${-width / 2} y=${-depth / 2} width=${width} height=${depth} preserveAspectRatio="none"
      transform="rotate(${TO_THE_TOP_DEG[answers.front]})" />
  </svg>`;
}
