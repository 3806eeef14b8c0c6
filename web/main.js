import { followSeat } from "./link/seat.js";
import { playerScreen } from "./player/screen.js";
import { tableScreen } from "./table/screen.js";
import { umpireScreen } from "./umpire/screen.js";

const SCREENS = { umpire: umpireScreen, table: tableScreen, player: playerScreen };

followSeat((page) => ({ ...SCREENS, ...page.game.screens })[page.setup.role](page));
