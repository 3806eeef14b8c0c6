import { Chart } from "../map/chart.js";
import { apartMm, blockAt, corners } from "../map/geometry.js";
import { drawLabels, troopLabels } from "../map/labels.js";
import { arrow, query } from "../map/marks.js";
import { symbol } from "../map/symbols.js";
import { mapTools } from "../map/tools.js";
import { given, html, svg } from "../page/lit.js";
import { count, figure, nameOf } from "../page/words.js";
import { post } from "./post.js";

const FINGER_PX = 14;
const MOST_NAMES = 40;
const ZOOMED_IN_MM_PER_PX = 0.3;
const SAME_DATE_WITHIN_PX = 70;

/** One of the replay's maps: the truth, or what one commander believed. */
export class Pane {
  #replay;
  #shown = { units: [], sightings: [] };
  #chosenId = null;

  constructor(replay) {
    this.#replay = replay;
    const opening = () =>
      [replay.entry, replay.entry.beliefs.get(replay.commander)].flatMap((one) =>
        one ? [...one.units, ...one.sightings].flatMap(corners) : [],
      );
    this.chart = new Chart(replay.record.map, { opening, onTap: (tap) => this.#choose(tap) });
  }

  /** `before` is the same map a turn earlier, from which the arrows start. */
  draw(label, shown, before, pictureUrl) {
    this.#shown = shown;
    this.chart.element.setAttribute("aria-label", label);
    this.chart.follow(`${this.#replay.at} ${this.#replay.commander}`);
    const chosen = this.#blocks().find(({ id }) => id === this.#chosenId);
    return html`<div class="board">
      ${this.chart.draw(pictureUrl, (lens) => this.#scene(before, lens))}
      <div class="tools">${mapTools(this.chart)}</div>
      ${given(chosen, () => html`<p class="map-note" role="status"><strong>${chosen.words ?? nameOf(chosen)}</strong>${particulars(chosen)}</p>`)}
    </div>`;
  }

  #blocks() {
    return [...this.#shown.units, ...this.#shown.sightings];
  }

  #choose({ point, mmPerPx }) {
    this.#chosenId = blockAt(this.#blocks(), point, FINGER_PX * mmPerPx)?.id ?? null;
    this.#replay.draw();
  }

  #scene(before, lens) {
    const { units } = this.#shown;
    const dated = this.#blocks().filter(({ time }) => time);
    const stood = new Map(before?.units.map((unit) => [unit.id, unit]));
    const ring = ({ id }) => (id === this.#chosenId ? "chosen" : null);
    return [
      this.#replay.record.map.never_bare.map(
        (outline) => svg`<polygon class="never-bare" points=${outline.join(" ")} />`,
      ),
      units.map((unit) => given(stood.get(unit.id), (start) => arrow(start, unit, "", lens))),
      dated.map((unit) => symbol(unit, lens, { look: "remembered", ring: ring(unit) })),
      units
        .filter(({ time }) => !time)
        .map((unit) => symbol(unit, lens, { ring: ring(unit), pale: unit.provenance?.mark === "carried over" })),
      units
        .filter(({ provenance }) => provenance?.doubt || provenance?.link === "guessed")
        .map((unit) => query(unit, lens)),
      post(this.#shown, this.#replay.seatOf(this.#replay.record.seat ?? this.#replay.commander)?.side, lens),
      drawLabels([...dates(dated, lens), ...names(this.#shown, lens)], this.#blocks(), lens),
    ];
  }
}

/** Among very many, single blocks are named only when the map is zoomed in. */
function names(shown, lens) {
  const labels = troopLabels(shown, shown.units, lens).map((label) => ({ ...label, watched: false }));
  const crowded = labels.length > MOST_NAMES && lens.mmPerPx > ZOOMED_IN_MM_PER_PX;
  return crowded ? labels.filter(({ body }) => body) : labels;
}

function dates(sightings, { mmPerPx }) {
  const labels = [];
  for (const unit of sightings) {
    const near = ({ text, blocks }) => text === unit.time && apartMm(blocks[0], unit) < SAME_DATE_WITHIN_PX * mmPerPx;
    const label = labels.find(near);
    if (label) label.blocks.push(unit);
    else labels.push({ text: unit.time, side: unit.side, blocks: [unit], look: "remembered" });
  }
  return labels;
}

export function provenanceInWords({ mark, picture, confidence, link, doubt }) {
  const parts = [`${mark} (${picture})`, `confidence ${figure(confidence)}`, link && `link ${link}`, doubt];
  return parts.filter(Boolean).join("; ");
}

function particulars({ condition, looks, lost, time, source, provenance }) {
  const parts = [condition, looks, lost && `${count(Math.round(lost), "man", "men")} lost`];
  const told = [time && `as of ${time}`, source && `by word of ${source}`, provenance && provenanceInWords(provenance)];
  return [...parts, ...told].filter(Boolean).join("; ");
}
