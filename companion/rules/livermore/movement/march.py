"""Table VI: how far troops go."""

import math
from dataclasses import dataclass
from typing import Literal, get_args

from pydantic import Field

from companion.game.ruling.arguments import MORE, Amount, Arguments, Number
from companion.game.ruling.desk import Desk
from companion.game.ruling.tables import Tables
from companion.game.ruling.working import INVENTED, Result, number
from companion.rules.livermore.forces.record import Kind
from companion.rules.livermore.forces.words import counted

Gait = Literal["walk", "double", "trot-walk", "trot", "gallop"]
Going = Literal["hard", "soft", "wood"]
FAST_GAITS = ("double", "trot", "gallop")
MOVES_AS: dict[str, str] = {
    **dict.fromkeys(("infantry", "engineers"), "infantry"),
    **dict.fromkeys(("cavalry", "horse-artillery", "officer", "led-horses"), "cavalry"),
    **dict.fromkeys(("artillery", "caisson", "canvas-pontoons"), "light-guns"),
}
"""All others move as heavy guns."""
GAITS: tuple[Gait, ...] = get_args(Gait)
TEN_FEET_IN_YARDS = 10 / 3


class March(Arguments):
    troops: Kind = Field(title="Troops")
    gait: Gait = Field("walk", title="Gait")
    minutes: Amount = Field(1, title="Minutes")
    slope: Number = Field(0, ge=-90, le=90, title="Slope in degrees, up positive")
    ground: Going = Field("hard", title="Ground")
    changes: Amount = Field(0, title="Changes of formation", json_schema_extra=MORE)


def moves_as(kind: Kind) -> str:
    return MOVES_AS.get(kind, "heavy-guns")


def gaits_of(kind: Kind, tables: Tables) -> tuple[Gait, ...]:
    return tuple(gait for gait in GAITS if f"march.{moves_as(kind)}.{gait}" in tables)


@dataclass(frozen=True)
class Stretch:
    """Troops at one gait, over even ground."""

    kind: Kind
    gait: Gait
    slope: float
    going: Going

    def yards_a_minute(self, desk: Desk) -> float:
        """0 if they cannot go."""
        tables, like = desk.tables, moves_as(self.kind)
        if self.gait not in gaits_of(self.kind, tables):
            desk.note("Gait", f"{self.kind} cannot go at the {self.gait}", INVENTED)
            return 0.0
        rate = tables[f"march.{like}.{self.gait}"]
        desk.note("Rate", f"{number(rate.value)} yards a minute at the {self.gait}", rate)
        yards = float(rate.value)
        if self.going != "hard":
            soft = "soft-foot" if like == "infantry" else "soft-horse"
            share = tables[f"going.{'wood' if self.going == 'wood' else soft}"]
            desk.note("Ground", f"{self.going}: × {number(share.value)}", share)
            yards *= share.value
        return yards * self._left_by_the_slope(like == "infantry", desk) if self.slope else yards

    def _left_by_the_slope(self, on_foot: bool, desk: Desk) -> float:
        tables, steep, way = desk.tables, abs(self.slope), "up" if self.slope > 0 else "down"
        limit = tables[f"slope.limit.{'infantry' if on_foot else self.gait}"]
        if steep > limit.value[way] or (on_foot and steep == limit.value[way]):
            # The article bars only the climb to infantry.
            by = INVENTED if on_foot and way == "down" and limit.source_key else limit
            desk.note("Slope", f"{number(steep)}° {way} is too steep: the limit is {number(limit.value[way])}°", by)
            return 0.0
        arm = "infantry" if on_foot else "cavalry"
        cost = tables["slope.cost.double" if self.gait == "double" else f"slope.cost.{arm}-{way}"]
        if steep <= cost.value["beyond"] or (way == "down" and not on_foot and self.gait != "walk"):
            desk.note("Slope", f"{number(steep)}° {way} costs nothing", cost)
            return 1.0
        # Horses pay only for the height above their free gradient, and men for all of it.
        rise = math.tan(math.radians(steep)) - (0 if on_foot else math.tan(math.radians(cost.value["beyond"])))
        desk.note("Slope", f"{number(steep)}° {way}: {number(cost.value['yards'])} yards for each ten feet", cost)
        return float(1 / (1 + cost.value["yards"] * rise / TEN_FEET_IN_YARDS))


def march(args: March, desk: Desk) -> Result:
    tables = desk.tables
    rate, minutes = Stretch(args.troops, args.gait, args.slope, args.ground).yards_a_minute(desk), args.minutes
    if args.changes:
        lost = args.changes * tables["delay.formation"].value
        desk.note("Formation", f"the changes take {counted(lost, 'minute')}", tables["delay.formation"])
        minutes = max(minutes - lost, 0)
    counters = int(minutes // tables["fatigue.minutes"].value) if rate and args.gait in FAST_GAITS else 0
    if counters:
        desk.note("Fatigue", f"{counted(counters, 'counter')} for the fast gait", tables["fatigue.minutes"])
    yards = rate * minutes
    desk.summary = f"{yards:,.0f} yards in {counted(args.minutes, 'minute')}" if rate else "The march is not possible"
    return {"possible": rate > 0, "yards": yards, "counters": counters}
