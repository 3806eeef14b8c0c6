"""Where every unit stands at many minutes of the marches, as arrays that sight can judge with no world being made."""

from collections.abc import Sequence

import numpy as np

from companion.game.field.heights.grid import Floats
from companion.game.field.sighting.stands import COLUMNS, EXPOSED, FACING, XY, stand
from companion.game.field.units import EXPOSED_UNTIL, Unit
from companion.game.ruleset import Sight
from companion.rules.free.marches.journey import Journey, Waypoint


class Tracks:
    def __init__(self, units: Sequence[Unit], journeys: Sequence[Journey], sight: Sight, start_minute: float) -> None:
        rows = {unit.id: n for n, unit in enumerate(units)}
        followers = [(rows[unit.id], n) for n, one in enumerate(journeys) for unit in one.troops if unit.id in rows]
        self._rows, self._journey = np.array(followers, np.intp).reshape(-1, 2).T
        self._journeys = journeys
        self._stands = np.array([stand(unit, sight) for unit in units], float).reshape(-1, COLUMNS)
        self._exposed_for = np.array([unit.attrs.get(EXPOSED_UNTIL, -np.inf) for unit in units]) - start_minute
        self._starts = self._middles([one.waypoints[0] for one in journeys])

    def at(self, minutes: float) -> Floats:
        """The stands, carried and rounded as `Journey.places` has them."""
        stands, now = self._stands.copy(), self._middles([one.at(minutes) for one in self._journeys])
        stands[:, EXPOSED] = self._exposed_for >= minutes
        set_out = (now != self._starts).any(axis=1)
        rows, now, start = self._rows[set_out], now[set_out], self._starts[set_out]
        turn_deg, (dx, dy) = now[:, FACING] - start[:, FACING], (stands[rows, XY] - start[:, XY]).T
        sin, cos = np.sin(np.radians(turn_deg)), np.cos(np.radians(turn_deg))
        stands[rows, XY] = (now[:, XY] + np.column_stack([dx * cos - dy * sin, dx * sin + dy * cos])).round(2)
        # Facing about leaves a footprint as it was.
        stands[rows, FACING] = (stands[rows, FACING] + turn_deg).round(2)
        return stands

    def _middles(self, waypoints: Sequence[Waypoint]) -> Floats:
        """For each unit that marches: the x, y and facing of its body."""
        middles = [(*one.middle.xy, one.middle.facing_deg) for one in waypoints]
        return np.array(middles, float).reshape(-1, 3)[self._journey]
