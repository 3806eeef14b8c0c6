import { form, submit, textField } from "../bench/fields.js";
import { button, given, html } from "../page/lit.js";
import { count } from "../page/words.js";

export function shelfScreen(page) {
  const name = page.memory.get("name", "");
  const begin = () =>
    page.attempt(async () => {
      const { id } = await page.api.post("home/digitise", { name });
      page.memory.set("name", "");
      await page.enter(id);
    });
  const discard = (one) =>
    page.attempt(async () => {
      if (!confirm(`Delete “${one.name}”, with its corrections and its copies of the pictures?`)) return;
      await page.api.post(`home/digitise/${encodeURIComponent(one.id)}/discard`, {});
      await page.listAlbums();
    });
  const album = (one) =>
    html`<li>
      <a class="way-out" href="?album=${encodeURIComponent(one.id)}">${one.name}</a>
      <span class="aside">${count(one.pictures, "picture")}${one.has_game ? "" : ", not yet saved as a game"}</span>
      ${given(!one.has_game, () => button("Discard", () => discard(one), { look: "bare" }))}
    </li>`;
  return html`<div class="narrow">
    ${form(
      begin,
      html`<section class="card">
        <h2>Make a record of a past game</h2>
        <p>Photographs or a video are enough. A scan of the map, its width and a kit of its pieces all help.</p>
        ${textField("Name of the game", name, (text) => page.remember("name", text))}
        <div class="row">${submit("Begin")}</div>
      </section>`,
    )}
    ${given(
      page.shelf.albums,
      (all) => html`<section class="card"><h2>Go on with one</h2><ul class="lines">${all.map(album)}</ul></section>`,
    )}
  </div>`;
}
