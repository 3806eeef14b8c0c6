import { apartMm, pointOf } from "../map/geometry.js";
import { troopLabels } from "../map/labels.js";
import { upright } from "../map/marks.js";
import { symbol } from "../map/symbols.js";
import { given, svg } from "../page/lit.js";
import { onMap } from "../page/troops.js";
import { allyOver } from "./command.js";

const ONE_TIME_WITHIN_MM = 50;

/** All that she knows of on the map, the latest news first, since labels that find no room are left out. */
export const knownBlocks = ({ units, sightings }) => [...units, ...sightings.toReversed()].filter(onMap);

/** Solid for what she sees, and hollow for what she remembers or was told. */
export function knownSymbols(page, lens, selectedId) {
  const ring = (unit) => (unit.id === selectedId ? "chosen" : null);
  const blocks = knownBlocks(page.view);
  return [
    given(page.view.apart && page.view.place, (place) => here(pointOf(place), lens)),
    blocks.filter(({ time }) => time).map((unit) => symbol(unit, lens, { look: "remembered", ring: ring(unit) })),
    blocks
      .filter(({ time }) => !time)
      .map((unit) => symbol(unit, lens, { ring: ring(unit), pale: Boolean(allyOver(page, unit)) })),
  ];
}

const here = (point, lens) =>
  svg`<g class="here" transform=${upright(point, lens)}><title>You are here</title><circle r="24" /></g>`;

export function knownLabels(page, lens) {
  const { view } = page;
  const blocks = knownBlocks(view);
  const byId = new Map(blocks.map((block) => [block.id, block]));
  const dated = (label) => {
    const { time } = label.blocks[0];
    const look = time ? "remembered" : allyOver(page, label.blocks[0]) ? "allied" : "";
    return { ...label, text: time ? `${time} ${label.text}` : label.text, look };
  };
  const times = [...new Set(blocks.map(({ time }) => time))];
  const named = times.flatMap((time) =>
    troopLabels(
      view,
      blocks.filter((block) => block.time === time),
      lens,
    ),
  );
  const enemies = view.groups.map(({ text, units }) => ({ text, blocks: units.map((id) => byId.get(id)) }));
  const sided = (label) => ({ ...label, side: label.blocks[0].side });
  return [
    ...enemies.filter(({ blocks: [{ time }] }) => !time).map(sided),
    ...remembered(enemies.filter(({ blocks: [{ time }] }) => time)).map(sided),
    ...blocks
      .filter(({ report }) => report)
      .map((one) => sided({ text: `told ${one.time}: ${one.words}`, blocks: [one], look: "remembered" })),
    ...named.map(dated),
  ];
}

/** One label for sightings that were made together. It has their words, if they were all alike. */
function remembered(groups) {
  const labels = [];
  for (const { text, blocks } of groups) {
    const near = (block) =>
      block.time === blocks[0].time && blocks.some((one) => apartMm(block, one) < ONE_TIME_WITHIN_MM);
    const label = labels.find((one) => one.blocks.some(near));
    const seen = `seen ${blocks[0].time}`;
    if (label) Object.assign(label, { text: seen, blocks: [...label.blocks, ...blocks] });
    else labels.push({ text: `${seen}: ${text}`, blocks, look: "remembered" });
  }
  return labels;
}
