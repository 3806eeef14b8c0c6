import { given, nothing, svg } from "../page/lit.js";
import { bodyById, groupByBody, idsOf, standingOf } from "../page/troops.js";
import { nameOf } from "../page/words.js";
import { apartMm, boxAround, centreOf, clamp, corners, least, overlap, turned } from "./geometry.js";

const BLOCKS_NAMED_BELOW_MM_PER_PX = 0.3;
const FONT = '700 13px "EB Garamond", serif';
const HEIGHT_PX = 18;
const PADDING_PX = 8;
const EYE_PX = 17;
const GAP_PX = 6;
const LONGEST_TEXT = 32;
const SMALL_MAP_PX = 500;
const SMALL_LETTERING = 0.87;
const TOOLS_PX = { width: 60, height: 240 };
const COMPACT_BODY_MM = 130;

const pen = document.createElement("canvas").getContext("2d");

/** Labels for the bodies of these units, or when zoomed in for each block. */
export function troopLabels(view, units, lens) {
  const named = units.filter((unit) => unit.name);
  const groups =
    lens.mmPerPx < BLOCKS_NAMED_BELOW_MM_PER_PX
      ? named.map((unit) => ({ name: nameOf(unit), side: unit.side, units: [unit] }))
      : groupByBody(view, named).sort((a, b) => b.units.length - a.units.length);
  return groups.map(({ id, name, side, units: blocks }) => {
    const body = bodyById(view, id);
    const watched = blocks.some((block) => block.known_by?.length);
    return { text: name, side, blocks, watched, body, members: body && standingOf(view, body) };
  });
}

/** Draws each label beside its blocks, clear of the others and of `obstacles`. One that finds no room is left out. */
export function drawLabels(labels, obstacles, trueLens, { toolsAtTop = true } = {}) {
  const lens = lettering(trueLens);
  const standing = obstacles.map((block) => ({ block, box: boxOnScreen([block], lens) }));
  const taken = [...(toolsAtTop ? [underTools(lens.windowPx)] : []), ...standing.map(({ box }) => box)];
  const drawn = labels.map((label) => {
    const text = label.text.length > LONGEST_TEXT ? `${label.text.slice(0, LONGEST_TEXT)}…` : label.text;
    pen.font = FONT;
    const width = pen.measureText(text).width + 2 * PADDING_PX + (label.watched ? EYE_PX : 0);
    const free = (box) => !taken.some((other) => overlap(box, other));
    const beside = boxesBeside(boxOnScreen(core(label.blocks), lens), width);
    const boxes = beside.filter((one) => within(one, lens.windowPx) && free(one));
    const own = standing.filter(({ block }) => label.blocks.includes(block));
    const plain = boxes.find((one) => halves(one).every((half) => own.includes(nearest(standing, half))));
    const box = plain ?? boxes[0];
    if (!box) return nothing;
    taken.push(box);
    return [given(!plain && own, () => leader(label, box, nearest(own, box).box)), tag({ ...label, text }, box)];
  });
  return svg`<g transform="rotate(${-lens.turnDeg}) scale(${lens.mmPerPx})">${drawn}</g>`;
}

/** On a small map the lettering is smaller, as if its pixels were. */
function lettering({ mmPerPx, turnDeg, windowPx }) {
  const size = windowPx.right - windowPx.left < SMALL_MAP_PX ? SMALL_LETTERING : 1;
  return { mmPerPx: mmPerPx * size, turnDeg, windowPx: shrunk(windowPx, size) };
}

const underTools = ({ top, right }) => ({ left: right - TOOLS_PX.width, top, right, bottom: top + TOOLS_PX.height });

const shrunk = (box, by) => Object.fromEntries(Object.entries(box).map(([edge, at]) => [edge, at / by]));

/** The blocks round the middle one, so that a scattered body's label does not stand on empty ground. */
function core(blocks) {
  const centre = centreOf(blocks);
  const middle = least(blocks, (block) => apartMm(block, centre));
  return blocks.filter((block) => apartMm(block, middle) < COMPACT_BODY_MM / 2);
}

function boxOnScreen(blocks, { turnDeg, mmPerPx }) {
  const box = boxAround(blocks.flatMap(corners).map((point) => turned(point, turnDeg)));
  return shrunk(box, mmPerPx);
}

function boxesBeside({ left, top, right, bottom }, width) {
  const [across, level] = [(left + right - width) / 2, (top + bottom - HEIGHT_PX) / 2];
  const [below, above] = [bottom + GAP_PX, top - GAP_PX - HEIGHT_PX];
  const origins = [
    ...[across, left, right - width].flatMap((x) => [below, above].map((y) => [x, y])),
    [right + GAP_PX, level],
    [left - GAP_PX - width, level],
    [across, below + HEIGHT_PX + 2],
    [across, above - HEIGHT_PX - 2],
  ];
  return origins.map(([x, y]) => ({ left: x, top: y, right: x + width, bottom: y + HEIGHT_PX }));
}

const middleOf = ({ left, top, right, bottom }) => [(left + right) / 2, (top + bottom) / 2];

const halves = (box) => [
  { ...box, right: middleOf(box)[0] },
  { ...box, left: middleOf(box)[0] },
];

function nearest(standing, box) {
  const [x, y] = middleOf(box);
  return least(standing, (one) => Math.hypot(middleOf(one.box)[0] - x, middleOf(one.box)[1] - y));
}

/** A label that lies nearer to other troops than to its own would seem to be theirs. */
function leader({ side }, box, { left, top, right, bottom }) {
  const [x, y] = middleOf(box);
  const edge = [clamp(x, left, right), clamp(y, top, bottom)];
  return svg`<g class="leader" data-side=${side}><path d="M${x} ${y}L${edge}" /><circle r="2" transform="translate(${edge})" /></g>`;
}

const within = (a, b) => a.left >= b.left && a.right <= b.right && a.top >= b.top && a.bottom <= b.bottom;

/** A body's label stands by its own units, and means its whole branch. */
function tag({ text, side, blocks, watched, body, members = blocks, look = "" }, { left, top, right }) {
  const [width, half] = [right - left, HEIGHT_PX / 2];
  const outline =
    side === "blue"
      ? `M0 0l6 ${-half}H${width - 6}l6 ${half}l-6 ${half}H6z`
      : `M${half} ${half}a1 1 0 0 1 0 ${-HEIGHT_PX}H${width - half}a1 1 0 0 1 0 ${HEIGHT_PX}z`;
  const eye = () =>
    svg`<g class="eye" transform="translate(${width - EYE_PX + 3} 0)">
      <title>Seen by the enemy</title><path d="M-7 0q7-8 14 0q-7 8-14 0" /><circle r="2.2" />
    </g>`;
  return svg`<g class="tag ${look}" data-side=${side} data-blocks=${JSON.stringify(idsOf(members))}
    data-body=${body?.id ?? nothing} transform="translate(${left} ${top + half})">
    <path d=${outline} /><text x=${PADDING_PX}>${text}</text>${given(watched, eye)}
  </g>`;
}
