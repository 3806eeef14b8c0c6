import { PART_BYTES, postSlowly } from "../bench/slow-work.js";
import { Failure } from "../link/api.js";
import { Page } from "../page/page.js";
import { figure } from "../page/words.js";

const BLANK = {
  step: "Map",
  /** A photo of the empty table, with its corners. */
  photo: null,
  /** The route and request that made `map`. */
  source: null,
  map: null,
  approved: false,
  width: "",
  scale: "",
  /** Two points, as shares of the map, that are `distance` of `unit` apart on the ground. */
  points: [],
  distance: "",
  unit: "paces",
  rules: "free",
  kit: null,
  /** The kits that there were when he left to teach one. */
  kitsBefore: null,
  /** The photos of the blocks, and the map, width and kit that they were read with. */
  readings: [],
  readWith: null,
  blocks: [],
  lastId: 0,
  wishes: {},
  table: "",
  swapped: false,
  onTable: true,
  name: "",
  start: "08:00",
};

/** The plan of the new game, which outlasts a reload, and the way to the routes under /api/home/start. */
export class StartPage extends Page {
  choices = null;
  doing = null;

  get plan() {
    return { ...BLANK, ...this.memory.get("plan", {}) };
  }

  get kit() {
    const { kits } = this.choices;
    const named = (wanted) => kits.find(({ name }) => name === wanted);
    return named(this.plan.kit) ?? named(this.plan.rules) ?? kits[0];
  }

  set(changes) {
    this.remember("plan", { ...this.plan, ...changes });
  }

  forget() {
    this.memory.set("plan", null);
  }

  picture(id) {
    return this.pictures.url(`home/start/files/${id}`);
  }

  async listChoices() {
    this.choices = await this.api.get("home/start");
    const { kitsBefore } = this.plan;
    const taught = kitsBefore && this.choices.kits.find(({ name }) => !kitsBefore.includes(name));
    if (taught) this.set({ kit: taught.name, kitsBefore: null });
  }

  /** Like `attempt`, saying meanwhile what is being done. */
  work(doing, work) {
    this.doing = doing;
    return this.attempt(work);
  }

  post(route, value) {
    return postSlowly(this.api, `home/${route}`, value);
  }

  /** Gives the id under which the file is kept. */
  async upload(file) {
    const [most, doing] = [this.choices.most_file_bytes, this.doing];
    if (file.size > most) throw new Failure(`${file.name} is over ${figure(most / 1e6)} MB. Save it as a JPEG.`);
    const { id } = await this.post("start/files", file.slice(0, PART_BYTES));
    for (let at = PART_BYTES; at < file.size; at += PART_BYTES) {
      this.doing = `Sending ${file.name}: ${Math.round((100 * at) / file.size)}%`;
      this.draw();
      await this.post(`start/files/${id}/${at}`, file.slice(at, at + PART_BYTES));
    }
    this.doing = doing;
    this.draw();
    return id;
  }
}
