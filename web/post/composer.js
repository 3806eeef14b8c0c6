import { pointOf } from "../map/geometry.js";
import { lengthMm } from "../map/routes.js";
import { iconButton } from "../page/icons.js";
import { button, checkbox, given, html, live } from "../page/lit.js";
import { branchById } from "../page/troops.js";
import { capital, distanceInWords } from "../page/words.js";
import { addresseeList, choiceOf, chosen, sealField } from "./addressees.js";
import { finished, sketchButtons, sketchLines, toldSymbols, withPoint } from "./sketch.js";

const ARMS = ["troops", "infantry", "cavalry", "artillery"];
const BLANK = {
  from: "",
  to: "",
  kind: "report",
  text: "",
  sketch: [],
  troops: [],
  via: [],
  opens: "",
  false: false,
  arrives_now: false,
};

/** The tool that writes a dispatch in another's name, or with `altering` rewrites one that is on its way. */
export class Composer {
  startsOnCard = true;
  #desk;
  #fields;
  #altering;
  /** What a tap on the map adds: `arrow`, `detour` or one of the arms. */
  #pen = "arrow";
  /** The words as they were drafted. Until he changes them, they follow the troops that he puts in. */
  #drafted = "";

  constructor(desk, fields = {}, altering = null) {
    this.#desk = desk;
    this.#fields = { ...BLANK, ...fields };
    this.#altering = altering;
  }

  /** A report from these troops to their commander, of what they really see. */
  static async reportFrom(desk, { id }) {
    await desk.page.attempt(async () => {
      const { text, troops, to } = await desk.page.api.post("drafts", { unit: id });
      const composer = new Composer(desk, { from: choiceOf({ unit: id }), to: choiceOf({ seat: to }), text, troops });
      [composer.#drafted, composer.#pen] = [text, ARMS[0]];
      desk.takeUp(composer);
    });
  }

  static alter(desk, dispatch) {
    const { text, kind, sketch = [], troops = [], to, unit } = dispatch;
    desk.takeUp(new Composer(desk, { text, kind, sketch, troops, to: choiceOf({ seat: to, unit }) }, dispatch));
  }

  get #side() {
    const { seat, unit } = chosen(this.#fields.to);
    const { page, view } = this.#desk;
    return seat ? page.sideOf(seat) : branchById(view, unit)?.side;
  }

  tap({ point }) {
    const { sketch, troops, via } = this.#fields;
    if (this.#pen === "arrow") this.#change({ sketch: withPoint(sketch, point) });
    else if (this.#pen === "detour") this.#change({ via: [...via, [point.x_mm, point.y_mm]] });
    else this.#tellOf([...troops, { kind: this.#pen, ...point }], true);
  }

  scene(lens) {
    const { sketch, troops, via } = this.#fields;
    const detour = via.length ? [[this.#altering.place ?? via[0], ...via]] : [];
    return [sketchLines(sketch, this.#side, lens), sketchLines(detour, null, lens), toldSymbols(troops, lens)];
  }

  card() {
    const desk = this.#desk;
    const { text, troops, sketch } = this.#fields;
    const pens = ["arrow", ...ARMS, ...(this.#altering ? ["detour"] : [])];
    const pen = (one) =>
      html`<option value=${one} .selected=${one === this.#pen}>${PENS[one] ?? `Reported ${one}`}</option>`;
    const told = (one) =>
      html`<li><input type="text" maxlength="200" aria-label="What is seen" placeholder=${capital(one.kind)} .value=${one.words ?? ""}
        @change=${({ target }) => this.#tellOf(troops.map((other) => (other === one ? { ...one, words: target.value.trim() || undefined } : other)))} />${button("Leave out", () => this.#tellOf(troops.filter((other) => other !== one)), { look: "bare" })}</li>`;
    return html`<section class="card chosen" aria-label="Dispatch" data-takes-focus>
      <header>
        <h2>${this.#altering ? `Alter the ${this.#altering.kind} to ${this.#altering.addressee}` : "A dispatch in another's name"}</h2>
        ${iconButton("close", "Drop it", () => desk.takeUp(null), { look: "bare" })}
      </header>
      ${given(!this.#altering, () => this.#addresses())}
      <textarea rows="3" maxlength="4000" aria-label="Its words" placeholder="Its words" .value=${live(text)}
        @input=${({ target }) => this.#change({ text: target.value })}></textarea>
      <label class="addressee"><span>A tap on the map adds</span>
        <select @change=${({ target }) => this.#takePen(target.value)}>${pens.map(pen)}</select>
      </label>
      ${given(sketch, () => html`<div class="row">${sketchButtons(sketch, (drawn) => this.#change({ sketch: drawn }))}</div>`)}
      ${given(troops, () => html`<ul class="lines">${troops.map(told)}</ul>`)}
      ${given(!this.#altering, () => this.#terms())}
    </section>`;
  }

  step() {
    const { to, text, sketch, troops, via, kind } = this.#fields;
    if (!to) return { label: "Choose whom it is for" };
    const detail =
      via.length > 1 ? `a detour of ${distanceInWords(this.#desk.page.setup, lengthMm(via.map(pointOf)))}` : null;
    if (this.#altering) return { label: "Alter it", detail, take: () => this.#send() };
    if (!text.trim() && finished(sketch).length + troops.length === 0) return { label: "Write it, or tap the map" };
    return { label: `Send the ${this.#fields.false ? "false " : ""}${kind}`, take: () => this.#send() };
  }

  #addresses() {
    const { view } = this.#desk;
    const list = (name, label, none) =>
      addresseeList(view, {
        label,
        none,
        seats: view.commanders,
        value: this.#fields[name],
        onChange: (choice) => this.#change({ [name]: choice }),
      });
    return [list("from", "From", "Nobody: a rumour"), list("to", "To", "Choose…")];
  }

  #terms() {
    const fields = this.#fields;
    const kind = (one) => button(capital(one), () => this.#change({ kind: one }), { pressed: one === fields.kind });
    const tick = (label, name) => checkbox(label, fields[name], (yes) => this.#change({ [name]: yes }));
    return html`<div class="row spread">
        <div class="segments" role="group" aria-label="Kind of dispatch">${["report", "order"].map(kind)}</div>
        ${sealField(fields.opens, (opens) => this.#change({ opens }))}
      </div>
      ${tick("It is false (only you will know)", "false")} ${tick("It arrives now, dated back by its ride", "arrives_now")}`;
  }

  #takePen(pen) {
    this.#pen = pen;
    this.#desk.page.draw();
  }

  #change(fields) {
    Object.assign(this.#fields, fields);
    this.#desk.page.draw();
  }

  /** Troops that he makes up are worded as an outpost would word real ones. */
  async #tellOf(troops, invented = false) {
    const { page, view } = this.#desk;
    const side = view.commanders.find((one) => one.side !== this.#side)?.side;
    this.#change({ troops: troops.map((one) => ({ side, ...one })), false: this.#fields.false || invented });
    const { unit } = chosen(this.#fields.from);
    if (!unit || this.#fields.text !== this.#drafted) return;
    await page.attempt(async () => {
      const asked = this.#fields.troops;
      const { text } = await page.api.post("drafts", { unit, troops: asked });
      if (asked !== this.#fields.troops || this.#fields.text !== this.#drafted) return;
      this.#drafted = text;
      this.#change({ text });
    });
  }

  async #send() {
    const { from, to, via, opens, text, troops, sketch, ...terms } = this.#fields;
    const contents = { text, troops, sketch: finished(sketch) };
    const [writer, reader] = [chosen(from), chosen(to)];
    const addresses = { from: writer.seat, from_unit: writer.unit, to: reader.seat, unit: reader.unit };
    const command = this.#altering
      ? { type: "tamper", dispatch: this.#altering.id, ...contents, via: via.length ? via : undefined }
      : { type: "post", ...addresses, ...contents, ...terms, opens: opens || undefined };
    if (await this.#desk.change(command)) this.#desk.takeUp(null);
  }
}

const PENS = { arrow: "An arrow's point", detour: "A detour for the courier" };
