import { numberIn } from "../bench/fields.js";
import { count } from "../page/words.js";
import { openPhoto } from "./photo.js";

export const PAPERS_MM = { A4: [297, 210], Letter: [279.4, 215.9], A3: [420, 297] };
const FRONTS = ["top", "left", "bottom", "right"]; // As the face turns clockwise.
const CLOSE_VIEW_MM = 70;
const FIRST_OUTLINE_MM = 22;

/** A kit in the making. Its pieces outlast a reload, since a phone may drop the page while its camera is open. */
export class KitLesson {
  photo = null;
  /** @type {"photo" | "corners" | "naming" | "pointing" | "outlining"} */
  stage = "photo";
  paper = "A4";
  longMm = "";
  shortMm = "";
  name = "";
  remarks = [];
  /** The pieces found in this photo: `{key, place}`. */
  marks = [];
  /** Where the keys point in the photo, as shares of it. */
  aim = [0.5, 0.5];
  outline = null;
  closeView = null;
  #page;

  constructor(page) {
    this.#page = page;
  }

  get pieces() {
    return this.#page.memory.get("pieces", []);
  }

  set(changes) {
    Object.assign(this, changes);
    this.#page.draw();
  }

  take(file) {
    this.#page.attempt(async () => {
      this.set({ photo: await openPhoto(this.#page, file), stage: "corners", remarks: [], marks: [] });
      this.#page.turnTo("Pieces");
    });
  }

  /** If the sheet was measured wrongly, so was all that came from it. */
  measureAgain() {
    const others = this.pieces.filter((piece) => !this.marks.some((mark) => mark.key === piece.key && mark.first));
    if (others.length < this.pieces.length && !confirm("Forget this photo's pieces, and find them again?")) return;
    this.#keep(others);
    this.set({ stage: "corners", marks: [], remarks: [] });
  }

  /** Looks for every piece on the sheet, or with an outline for that one. */
  find(outline = null) {
    this.#page.attempt(async () => {
      const known = this.pieces;
      const { groups, remarks } = await this.#page.step("pieces", {
        photo: this.photo.original,
        corners: this.photo.corners,
        sheet_mm: this.#sheetMm,
        outline,
        known: known.map(({ specimen, cutAtMm }) => ({ specimen, height_mm: cutAtMm })),
      });
      for (const group of groups) this.#adopt(group, known[group.like]);
      const repeat = outline && groups.some((group) => group.like !== null);
      this.set({
        stage: "naming",
        remarks: repeat ? [`That is another ${known[groups[0].like].answers.name}.`] : remarks,
      });
      scrollTo(0, 0);
    });
  }

  outlineAt([x, y]) {
    const [width, height] = this.photo.sizePx;
    const { corners } = this.photo;
    const sidesPx = corners.map(([u, v], n) =>
      Math.hypot((u - corners.at(n - 1)[0]) * width, (v - corners.at(n - 1)[1]) * height),
    );
    const pxPerMm = Math.max(...sidesPx) / Math.max(...this.#sheetMm);
    const [viewPx, halfPx] = [CLOSE_VIEW_MM * pxPerMm, (FIRST_OUTLINE_MM * pxPerMm) / 2];
    const corner = (across, down) => [x + (across * halfPx) / width, y + (down * halfPx) / height];
    this.set({
      stage: "outlining",
      closeView: [x * width - viewPx / 2, y * height - viewPx / 2, viewPx, viewPx],
      outline: [corner(-1, -1), corner(1, -1), corner(1, 1), corner(-1, 1)],
    });
  }

  /** Until the user types a name, it follows the side and the kind. */
  answer(piece, changes) {
    const answers = { ...piece.answers, ...changes };
    const named = piece.named || "name" in changes;
    if (!named && (changes.side || changes.kind)) answers.name = this.#freeName(answers, piece);
    this.#change(piece, { answers, named });
  }

  turn(piece) {
    this.answer(piece, { front: FRONTS[(FRONTS.indexOf(piece.answers.front) + 1) % FRONTS.length] });
  }

  /** The walls are cut away from the top by the height, so another height gives another face. */
  recut(piece) {
    const heightMm = numberIn(piece.answers.height_mm);
    if (!Number.isFinite(heightMm) || heightMm === piece.cutAtMm) return;
    this.#page.step("face", { specimen: piece.specimen, height_mm: heightMm }).then(
      (top) => this.#change(piece, { ...top, cutAtMm: heightMm, doubt: null }),
      (failure) => this.#page.complain(failure.message),
    );
  }

  drop(piece) {
    this.#keep(this.pieces.filter((other) => other.key !== piece.key));
  }

  save() {
    const pieces = this.pieces.map(({ specimen, answers }) => ({
      specimen,
      answers: { ...answers, height_mm: numberIn(answers.height_mm), scores: numberIn(answers.scores ?? "") },
    }));
    this.#page.attempt(async () => {
      const name = await this.#page.save("kits", { name: this.name, pieces });
      if (!name) return;
      this.#keep([]);
      this.set({ stage: "photo", photo: null, name: "", remarks: [], marks: [] });
      if (this.#page.isForTheQuickStart) return location.replace("/start");
      const news = `The kit “${name}” is saved, with ${count(pieces.length, "type")} of piece.`;
      this.#page.turnTo(this.#page.shelves.maps.length ? "Game" : "Map", news);
    });
  }

  get #sheetMm() {
    return PAPERS_MM[this.paper] ?? [this.longMm, this.shortMm].map(numberIn);
  }

  #adopt({ places, specimen, answers, face, size_mm, doubt }, like) {
    const key = like?.key ?? Math.max(0, ...[...this.pieces, ...this.marks].map((one) => one.key)) + 1;
    this.marks.push(...places.map((place) => ({ key, place, first: !like })));
    if (like) return;
    const named = { ...answers, name: this.#freeName(answers) };
    this.#keep([...this.pieces, { key, specimen, answers: named, face, size_mm, doubt, cutAtMm: answers.height_mm }]);
  }

  #freeName({ side, kind }, own) {
    const taken = this.pieces.filter((piece) => piece.key !== own?.key).map((piece) => piece.answers.name);
    let name = `${side}-${kind}`;
    for (let n = 2; taken.includes(name); n += 1) name = `${side}-${kind}-${n}`;
    return name;
  }

  #change({ key }, changes) {
    this.#keep(this.pieces.map((piece) => (piece.key === key ? { ...piece, ...changes } : piece)));
  }

  #keep(pieces) {
    this.#page.remember("pieces", pieces);
  }
}
