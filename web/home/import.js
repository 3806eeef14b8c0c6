import { Failure } from "../link/api.js";
import { html } from "../page/lit.js";
import { megabytes } from "./backup.js";
import { news, zipButton } from "./parts.js";

const PART = "import";

export const importCard = (owner) =>
  html`<section class="card" aria-label="A game from another table">
    <div class="entry">
      <div><h3>A game from another table</h3><p>From the file that <i>Archive (ZIP)</i> saves in its replay.</p></div>
      ${zipButton(owner, "Import", (file) => owner.perform(PART, "Importing…", () => send(owner, file)))}
    </div>
    ${news(owner, PART)}
  </section>`;

async function send(owner, file) {
  const most = owner.view.machine.most_backup_bytes;
  if (file.size > most) {
    throw new Failure(`This page takes up to ${megabytes(most)}. Import a larger archive with “companion import”.`);
  }
  return `It is in the list above, as ${(await owner.post("import", file)).id}.`;
}
