"""A standing order to march: a route and a pace, kept with the unit or body that has it."""

from collections.abc import Iterable, Iterator, Mapping
from typing import Annotated

from pydantic import Field
from shapely import LineString, Point

from companion.errors import Refused
from companion.game.field.bodies import lineage, middle, troops_in
from companion.game.field.geometry import Place
from companion.game.field.units import Unit
from companion.game.proposing.proposals import BY_HAND
from companion.game.proposing.stacks import moved_together
from companion.game.ruleset import Command, Coordinate, Name, Verdict
from companion.game.ruling.desk import Desk
from companion.game.ruling.working import BY_THE_UMPIRE
from companion.game.seats import Right
from companion.game.truth.events import AttributesSet, WorldEvent
from companion.game.truth.world import World
from companion.game.values import Value, hint
from companion.rules.free.marches.journey import Journey, Marching, Waypoint, along

ROUTE = "route"
"""Attribute: the points that are still ahead, and the pace."""

HALTED_UNTIL = "halted_until"
"""Attribute: the game minute before which these troops do not go on along their route."""

Points = Annotated[tuple[tuple[Coordinate, Coordinate], ...], Field(max_length=200)]
PacesAMinute = Annotated[float, Field(strict=True, ge=1, le=10_000)]


class Route(Value):
    points: Points
    pace: str | float


class GiveRoute(Command):
    """No points halt the troops."""

    type, right = "route", Right.JUDGE
    unit: Name
    points: Points = ()
    pace: Name | PacesAMinute | None = None


def give_route(rules: Marching, world: World, command: GiveRoute) -> Verdict:
    marcher = world.unit(command.unit)
    # An order to a body replaces those that its parts had.
    ended = [
        AttributesSet(unit=one.id, attrs={ROUTE: None})
        for one in world.units.values()
        if ROUTE in one.attrs and marcher in lineage(world.units, one)
    ]
    if not command.points:
        if not ended:
            raise Refused(f"{marcher.name} has no route of its own. Give it points, or halt the body that has one.")
        return Verdict(f"halt of {marcher.name}", ended)
    ground = world.ground
    # A point beyond the edge is drawn back to it, so that every block has a place on the table.
    points = [(min(max(x, 0), ground.width_mm), min(max(y, 0), ground.height_mm)) for x, y in command.points]
    troops = troops_in(world, marcher.id)
    middle(troops)  # It refuses a unit that is off the map.
    route = Route(points=points, pace=_pace(rules, world, troops, command.pace))
    return Verdict(f"route of {marcher.name}", [*ended, AttributesSet(unit=marcher.id, attrs={ROUTE: route.plain()})])


def halts(world: World, troops: Iterable[Unit], desk: Desk) -> list[WorldEvent]:
    """After a fight: a route would carry them straight on into the enemy."""
    marchers = {one.id: one for unit in troops for one in lineage(world.units, unit) if ROUTE in one.attrs}
    for marcher in marchers.values():
        desk.note("Route", f"{marcher.name} halts, and needs a new route", BY_THE_UMPIRE)
    return [AttributesSet(unit=marcher_id, attrs={ROUTE: None}) for marcher_id in marchers]


def journeys(
    rules: Marching, world: World, minutes: float, turn_minutes: float, proposed: Mapping[str, Place]
) -> list[Journey]:
    """The marches that routes will make. Troops that have been moved by hand have made this turn's."""
    made = []
    for marcher, route, troops in _marchers(world):
        by_hand = _moved_by_hand(world, troops, proposed)
        passed, wait = (_passed(world, route, troops), turn_minutes) if by_hand else (0, 0)
        wait = max([wait, *(one.attrs.get(HALTED_UNTIL, 0) - world.clock.minute for one in troops)])
        start = Waypoint(wait, middle(troops), passed)
        made.append(along(rules, world, Journey(marcher, troops, [start]), route.points, route.pace, minutes))
    return made


def marched(world: World, made: list[Journey], minutes: float) -> list[WorldEvent]:
    """The troops' new places after so many minutes, and what is then left of each route."""
    events = moved_together(world, {key: place for one in made for key, place in one.places(minutes).items()})
    for journey in made:
        route = Route.model_validate(journey.marcher.attrs[ROUTE])
        behind = len(route.points) if journey.end and journey.minutes <= minutes else journey.at(minutes).leg
        if behind:
            left = route.but(points=route.points[behind:])
            events.append(AttributesSet(unit=journey.marcher.id, attrs={ROUTE: left.plain() if left.points else None}))
    return events


def _pace(rules: Marching, world: World, troops: list[Unit], given: str | float | None) -> str | float:
    if isinstance(given, float):
        return given
    each = [paces for one in troops if (paces := rules.paces(world, one))]
    common = [pace for pace in each[0] if all(pace in paces for paces in each)] if each else []
    if not common:
        raise Refused("These rules have no pace for those troops. Give `pace` as a number of paces a minute.")
    if given is not None and given not in common:
        raise Refused(f"Not all of those troops can go at {given[:40]!r}; {hint(given, common)}")
    return given or common[0]


def _marchers(world: World) -> Iterator[tuple[Unit, Route, list[Unit]]]:
    """Each unit follows the route that is nearest to it in the tree."""
    followers: dict[str, list[Unit]] = {}
    for unit in world.on_map():
        if marcher := next((one for one in lineage(world.units, unit) if ROUTE in one.attrs), None):
            followers.setdefault(marcher.id, []).append(unit)
    for marcher_id, troops in followers.items():
        marcher = world.units[marcher_id]
        yield marcher, Route.model_validate(marcher.attrs[ROUTE]), troops


def _moved_by_hand(world: World, troops: list[Unit], proposed: Mapping[str, Place]) -> bool:
    shifts_mm = [world.start_of(one).distance_mm(proposed.get(one.id, one.position)) for one in troops]
    return sum(shifts_mm) / len(troops) > BY_HAND[0]


def _passed(world: World, route: Route, troops: list[Unit]) -> int:
    """How many points a hand has carried the troops past."""
    points = [middle([one.but(place=world.start_of(one)) for one in troops]).xy, *route.points]
    here = Point(middle(troops).xy)
    gone_mm = LineString(points).project(here) + BY_HAND[0]
    return sum(LineString(points[: n + 1]).length <= gone_mm for n in range(1, len(points)))
