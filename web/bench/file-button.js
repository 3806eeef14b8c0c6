import { button, html, nothing } from "../page/lit.js";

export const PHOTOS = "image/*,.heic";
export const SCANS = `${PHOTOS},.tif,.tiff`;
export const TABLES = ".csv,.tsv,.txt,text/*";

/** `onFiles` gets them in the order of their names, so that sheet 2 comes before sheet 10. */
export function fileButton(label, accept, onFiles, { multiple = false, capture, ...looks } = {}) {
  const take = ({ target }) => {
    const files = [...target.files].sort((a, b) => a.name.localeCompare(b.name, "en", { numeric: true }));
    target.value = "";
    if (files.length) onFiles(files);
  };
  return html`${button(label, ({ currentTarget }) => currentTarget.nextElementSibling.click(), looks)}
    <input type="file" accept=${accept} capture=${capture ?? nothing} ?multiple=${multiple} hidden aria-label=${label}
      @change=${take} />`;
}
