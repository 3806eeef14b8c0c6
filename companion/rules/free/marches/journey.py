"""Where troops that keep their formation are at each minute of a march."""

import math
from bisect import bisect_left
from collections.abc import Iterator, Sequence
from dataclasses import dataclass, replace
from itertools import pairwise
from typing import Literal, Protocol

from companion.game.field.bodies import carried, front_deg
from companion.game.field.geometry import Place, turn_deg
from companion.game.field.terrain import XY
from companion.game.field.units import Unit
from companion.game.truth.world import World

STRETCH_PACES = 50
LEAST_STRETCH_MM = 5.0
"""The going is judged once for each stretch of a route."""
RIGHT_ANGLE_DEG, LEAST_WHEEL_DEG = 90, 0.5
LONGEST_WHEEL_MINUTES = 5
"""Troops that would need longer keep their front, and march to a flank."""

Pace = str | float
"""One of the rule set's, or paces a minute whatever the ground."""


class Marching(Protocol):
    def paces(self, world: World, unit: Unit) -> Sequence[str]: ...

    def rate(self, world: World, unit: Unit, pace: str, start: XY, end: XY) -> float: ...


@dataclass(frozen=True)
class Waypoint:
    minutes: float
    middle: Place
    leg: int = 0
    """How many of the route's points lie behind the stretch that ends here."""
    about: bool = False
    """Each block has been turned about where it stands."""


@dataclass(frozen=True)
class Journey:
    marcher: Unit
    """The unit or body that makes it."""
    troops: Sequence[Unit]
    """As they stand at its start."""
    waypoints: Sequence[Waypoint]
    end: Literal["arrives", "halts"] | None = None
    """None if it goes on beyond the last waypoint."""

    @property
    def minutes(self) -> float:
        return self.waypoints[-1].minutes

    def at(self, minutes: float) -> Waypoint:
        n = bisect_left(self.waypoints, minutes, key=lambda one: one.minutes)
        if n in (0, len(self.waypoints)):
            return self.waypoints[max(n - 1, 0)]
        last, coming = self.waypoints[n - 1 : n + 1]
        share = (minutes - last.minutes) / (coming.minutes - last.minutes)
        x_mm, y_mm = _between(last.middle.xy, coming.middle.xy, share)
        facing_deg = last.middle.facing_deg + share * turn_deg(last.middle.facing_deg, coming.middle.facing_deg)
        return replace(coming, minutes=minutes, middle=Place(x_mm=x_mm, y_mm=y_mm, facing_deg=facing_deg))

    def distance_mm(self, minutes: float) -> float:
        return sum(one.middle.distance_mm(other.middle) for one, other in pairwise(self.cut(minutes).waypoints))

    def cut(self, minutes: float) -> "Journey":
        before = [one for one in self.waypoints if one.minutes < minutes]
        return self if minutes >= self.minutes else Journey(self.marcher, self.troops, [*before, self.at(minutes)])

    def places(self, minutes: float) -> dict[str, Place]:
        start, now = self.waypoints[0], self.at(minutes)
        if now is start:
            return {}
        standing = {
            one.id: one.position.but(facing_deg=one.position.facing_deg + 180 * now.about) for one in self.troops
        }
        return {key: carried(place, start.middle, now.middle) for key, place in standing.items()}


def along(rules: Marching, world: World, begun: Journey, points: Sequence[XY], pace: Pace, most: float) -> Journey:
    """`begun`, carried on for `most` minutes or a little more. The slowest troops set the rate."""
    troops, waypoints, passed = begun.troops, [*begun.waypoints], begun.waypoints[-1].leg
    sorts = {(one.kind, one.attrs.get("troops")): one for one in troops if rules.paces(world, one)}.values()
    flank_paces = world.ground.paces(max(one.position.distance_mm(waypoints[0].middle) for one in troops))
    wheels = front_deg(troops) is not None
    for leg, start, end in _stretches(world, [waypoints[0].middle.xy, *points[passed:]]):
        last = waypoints[-1]
        if last.minutes >= most:
            return replace(begun, waypoints=waypoints)
        rates = [rules.rate(world, one, pace, start, end) for one in sorts] if isinstance(pace, str) else [pace]
        if not (rate := min(rates, default=0)):
            return replace(begun, waypoints=waypoints, end="halts")
        spot = last.middle.but(x_mm=end[0], y_mm=end[1])
        if wheels and (wheel := _wheel(last, last.middle.bearing_deg(spot), flank_paces / rate, passed + leg)):
            waypoints.append(last := wheel)
        minutes = last.minutes + world.ground.paces(math.dist(start, end)) / rate
        waypoints.append(Waypoint(minutes, last.middle.but(x_mm=end[0], y_mm=end[1]), passed + leg, last.about))
    return replace(begun, waypoints=waypoints, end="arrives")


def _wheel(last: Waypoint, heading_deg: float, minutes_a_radian: float, leg: int) -> Waypoint | None:
    """The troops face about where they stand, if that is shorter, and wheel as fast as their flank can go."""
    about = abs(turn_deg(last.middle.facing_deg, heading_deg)) > RIGHT_ANGLE_DEG + LEAST_WHEEL_DEG
    wheel_deg = turn_deg(last.middle.facing_deg, heading_deg + 180 * about)
    minutes = math.radians(abs(wheel_deg)) * minutes_a_radian
    if minutes > LONGEST_WHEEL_MINUTES or (abs(wheel_deg) < LEAST_WHEEL_DEG and about == last.about):
        return None
    return Waypoint(last.minutes + minutes, last.middle.but(facing_deg=last.middle.facing_deg + wheel_deg), leg, about)


def minutes_needed(rules: Marching, world: World, unit: Unit, start: Place, end: Place) -> list[float]:
    """At each of its paces that the straight way allows, the usual one first."""
    paces = world.ground.paces(start.distance_mm(end))
    rates = (rules.rate(world, unit, pace, start.xy, end.xy) for pace in rules.paces(world, unit))
    return [paces / rate for rate in rates if rate]


def straight(rules: Marching, world: World, unit: Unit, start: Place, end: Place, turn_minutes: float) -> Journey:
    """A block's move. It is made at the usual pace, unless a quicker one would bring it within the turn."""
    needed = minutes_needed(rules, world, unit, start, end) or [turn_minutes]
    minutes = min(needed[0], turn_minutes) if min(needed) <= turn_minutes else needed[0]
    return Journey(unit, [unit.but(place=start)], [Waypoint(0, start), Waypoint(minutes, end)])


def _stretches(world: World, points: Sequence[XY]) -> Iterator[tuple[int, XY, XY]]:
    longest_mm = max(world.ground.mm(STRETCH_PACES), LEAST_STRETCH_MM)
    for leg, (start, end) in enumerate(pairwise(points)):
        count = math.ceil(round(math.dist(start, end), 1) / longest_mm)
        for n in range(count):
            yield leg, _between(start, end, n / count), _between(start, end, (n + 1) / count)


def _between(start: XY, end: XY, share: float) -> XY:
    return start[0] + share * (end[0] - start[0]), start[1] + share * (end[1] - start[1])
