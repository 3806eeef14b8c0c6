import { Failure } from "../link/api.js";
import { saveFile } from "../link/saving.js";
import { button, html } from "../page/lit.js";
import { count, figure, listed } from "../page/words.js";
import { news, zipButton } from "./parts.js";

const PART = "backup";

export const megabytes = (bytes) => `${figure(bytes / 1e6)} MB`;

export function backupCard(owner) {
  const save = () => owner.perform(PART, "Making the backup…", () => download(owner));
  return html`<section class="card" aria-label="Backup">
    <h3>Backup</h3>
    <p>Every game, kit, map and lens, in one file. It holds every secret, so keep it from the players.</p>
    <div class="row">
      ${button("Download a backup", save, { disabled: owner.busy })}
      ${zipButton(owner, "Restore one", (file) => owner.perform(PART, "Restoring…", () => restore(owner, file)))}
    </div>
    ${news(owner, PART)}
  </section>`;
}

async function download(owner) {
  const zip = await owner.api.blob("home/backup");
  // The date is the browser's, since a Pi with no network does not know it. Swedish writes it as ISO does.
  const name = `kriegsspiel-backup-${new Date().toLocaleDateString("sv")}.zip`;
  saveFile(zip, name);
  return `Look among your downloads for ${name} (${megabytes(zip.size)}).`;
}

async function restore(owner, file) {
  const most = owner.view.machine.most_backup_bytes;
  if (file.size > most) {
    throw new Failure(`This page takes up to ${megabytes(most)}. Restore a larger backup with “companion restore”.`);
  }
  const { added, already_there } = await owner.post("restore", file);
  const kept = already_there.length ? ` Already here: ${count(already_there.length, "item")}.` : "";
  return `Added ${added.length ? listed(added) : "nothing"}.${kept}`;
}
