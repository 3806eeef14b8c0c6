import { sideScreen } from "./side-screen.js";
import { tableScreen } from "./table-screen.js";

export const screens = { player: sideScreen, table: tableScreen };
