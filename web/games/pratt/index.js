import { captainScreen } from "./captain.js";
import { tableScreen } from "./table.js";

export const screens = { table: tableScreen, player: captainScreen };
