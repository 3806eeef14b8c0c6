import { followSeat } from "./link/seat.js";
import { playerScreen } from "./player/screen.js";
import { spectatorScreen } from "./player/spectator.js";
import { tableScreen } from "./table/screen.js";
import { umpireScreen } from "./umpire/screen.js";

const SCREENS = { umpire: umpireScreen, table: tableScreen, player: playerScreen, spectator: spectatorScreen };

followSeat((page) => ({ ...SCREENS, ...page.game.screens })[page.setup.role](page));
