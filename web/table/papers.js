import { html } from "../page/lit.js";
import { cameraSetup } from "./camera-setup.js";
import { deviceList } from "./devices.js";

/** The drawer's pages that the table has in every game. */
export const tablePapers = (station) => ({
  Camera: () => html`${cameraSetup(station)}${deviceList(station.view, station.page)}`,
  Seats: () => station.seating.draw(),
});
