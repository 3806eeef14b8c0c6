import { svg } from "../../page/lit.js";
import { onMap, unitsById } from "../../page/troops.js";

/** A thread from each unit that has an order to fire, to its target. */
export const arrowLines = ({ view, blocks }) =>
  blocks.map((firer) => {
    const [target] = unitsById(view, [firer.attrs.arrow?.target]).filter(onMap);
    const way = target && `M${firer.x_mm} ${firer.y_mm}L${target.x_mm} ${target.y_mm}`;
    return way ? svg`<path class="standing-fire" data-side=${firer.side} d=${way} />` : null;
  });
