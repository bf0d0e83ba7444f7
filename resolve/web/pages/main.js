// One page serves everyone. The token in its address decides which screen it is.

import { now, start } from "./core/app.js";
import { joinScreen } from "./screens/join.js";
import { playerScreen } from "./screens/player.js";
import { refereeScreen } from "./screens/referee.js";
import { tableScreen } from "./screens/table.js";

const SCREENS = { join: joinScreen, seat: playerScreen, referee: refereeScreen, table: tableScreen };

start(() => SCREENS[now.view.role]());
