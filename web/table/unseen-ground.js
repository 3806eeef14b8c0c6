import { button, given, html, svg } from "../page/lit.js";
import { count } from "../page/words.js";
import { takePhoto } from "./camera.js";

const HATCH_PX = 7;
const pen = document.createElement("canvas").getContext("2d");

const outline = ({ unseen }) =>
  unseen
    .flat()
    .map((ring) => `M${ring.join("L")}z`)
    .join("");

/** Hatches the ground that this turn's pictures have not shown. */
export const unseenGround = (view, { mmPerPx }) =>
  given(
    view.unseen,
    () => svg`<pattern id="hatching" width=${HATCH_PX} height=${HATCH_PX} patternUnits="userSpaceOnUse"
        patternTransform="rotate(45) scale(${mmPerPx})">
        <rect width=${HATCH_PX} height=${HATCH_PX} /><rect width="1.2" height=${HATCH_PX} />
      </pattern>
      <path class="unseen-ground" fill="url(#hatching)" d=${outline(view)} />`,
  );

function unseenBlocks({ view, blocks }) {
  const ground = new Path2D(outline(view));
  return blocks.filter(({ x_mm, y_mm }) => pen.isPointInPath(ground, x_mm, y_mm, "evenodd"));
}

export function unseenCard(station) {
  const blocks = unseenBlocks(station);
  return given(
    blocks,
    () => html`<section class="card trouble" aria-label="Ground not seen">
      <p>No picture has shown the hatched ground this turn. The game keeps ${count(blocks.length, "block")} there as before.</p>
      <div class="row">
        ${button("Add a photo", takePhoto, { disabled: station.page.busy })}
        ${button("Show me", () => station.board.chart.frame(blocks))}
      </div>
    </section>`,
  );
}
