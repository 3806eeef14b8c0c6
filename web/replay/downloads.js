import { Failure } from "../link/api.js";
import { saveFile } from "../link/saving.js";
import { button } from "../page/lit.js";

const FORMATS = {
  html: "Replay (HTML)",
  pdf: "Report (PDF)",
  csv: "CSV",
  geojson: "GeoJSON",
  json: "JSON",
  archive: "Archive (ZIP)",
};

/** Saves what a route gives, under the name that it gives or else under `name`. */
export async function download(api, route, name) {
  const response = await api.open(route, {});
  const blob = await response.blob().catch(() => {
    throw new Failure("The download broke off. Try again.");
  });
  const disposition = response.headers.get("Content-Disposition") ?? "";
  const [, encoded] = /filename\*=UTF-8''([^;]+)/.exec(disposition) ?? /filename="?([^";]+)/.exec(disposition) ?? [];
  saveFile(blob, encoded ? decodeURIComponent(encoded) : name);
}

/** A button for each format. With no `seat` they save the whole game. */
export function exportButtons(page, { base = "", seat = null, archive = true }) {
  const save = (format) =>
    page.attempt(() => download(page.api, `${base}export?${new URLSearchParams({ format, ...(seat && { seat }) })}`));
  return Object.entries(FORMATS)
    .filter(([format]) => archive || format !== "archive")
    .map(([format, label]) => button(label, () => save(format), { disabled: page.busy }));
}
