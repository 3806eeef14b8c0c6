import { asOptions, choiceField, remarks, settledField } from "../bench/fields.js";
import { fileButton, SCANS } from "../bench/file-button.js";
import { typedMm, typedScale } from "../bench/typed.js";
import { button, given, html, nothing } from "../page/lit.js";
import { markCorners } from "./points.js";

const NO_KIT = "";

/** What she knows of the map and the pieces. All of it may be left out. */
export function termsScreen(page) {
  const { name, map_name, kit_name, width_mm, scale, examples, review, outline, pictures } = page.album;
  const marked = pictures.find((one) => one.id === outline?.picture) ?? pictures.find((one) => !one.dropped);
  const describe = (changes) => page.edit({ edit: "describe", ...changes });
  const measure = (key, read) => (text) => {
    const value = text ? read(text) : null;
    if (Number.isNaN(value)) page.complain(`“${text}” is not a number. Write it in figures, such as 841.`);
    else describe({ [key]: value });
  };
  const scan = ([file]) => page.work("Sending the map…", () => page.upload(file, "map"));
  const kit = (chosen) =>
    chosen ? page.work(null, () => page.post("kit", { name: chosen })) : page.edit({ edit: "without", what: "kit" });
  const kits = [[NO_KIT, "none"], ...asOptions([...new Set([...page.shelf.kits, kit_name].filter(Boolean))])];
  const example = (one) =>
    html`<li>
      <span><img class="face" src=${page.picture(one.face) ?? nothing} alt="" /> ${one.name}</span>
      ${button("Drop", () => page.edit({ edit: "drop-example", name: one.name }), { look: "bare" })}
    </li>`;
  return html`<div class="narrow">
    <section class="card" aria-label="The map">
      <h2>The map</h2>
      <p>${map_name ? `The scan is ${map_name}.` : "With no scan, the map is pieced together from your pictures."}</p>
      ${given(review, ({ map }) => html`<img class="whole-map" src=${page.picture(map.page) ?? nothing} alt="The map, as it was last read against" />${remarks(map.remarks)}`)}
      <div class="row">
        ${fileButton("Choose a scan", SCANS, scan)}
        ${given(!map_name && marked, () => button("Mark its corners", () => markCorners(page, marked)))}
        ${given(map_name, () => button("Do without it", () => page.edit({ edit: "without", what: "map" })))}
      </div>
      <div class="asking">
        ${settledField("Printed width, mm", width_mm, measure("width_mm", typedMm), { numeric: true, placeholder: "not known" })}
        ${settledField("Scale, 1 to", scale, measure("scale", typedScale), { numeric: true, placeholder: "not known" })}
      </div>
      ${given(!width_mm, () => html`<p class="aside">With no width, positions are given as shares of the map's width and height.</p>`)}
    </section>
    <section class="card" aria-label="The pieces">
      <h2>The pieces</h2>
      ${choiceField("Kit", kit_name ?? NO_KIT, kits, kit)}
      ${given(!kit_name, () => html`<p class="aside">With no kit, read the pictures and then tap one piece of each type, or place them all by hand.</p>`)}
      ${given(examples, () => html`<ul class="lines">${examples.map(example)}</ul>`)}
    </section>
    <section class="card">${settledField("Name of the game", name, (text) => describe({ name: text || name }))}</section>
  </div>`;
}
