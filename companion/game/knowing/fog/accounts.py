"""Drafts for the umpire: what a commander sees and hears, and what a body of troops would report."""

import math
from collections.abc import Iterable, Iterator, Sequence

from companion.game.field.bodies import as_one
from companion.game.field.sight import VISIBILITY
from companion.game.field.terrain import XY
from companion.game.field.units import ALIAS_MARK, NEUTRAL, Unit
from companion.game.knowing.fog.masks import Detail
from companion.game.knowing.fog.stations import place_of
from companion.game.knowing.fog.vantage import Vantage, vantage
from companion.game.knowing.fog.words import TOGETHER_WITHIN_PACES, clusters, direction, groups, whereabouts
from companion.game.post.letter import Reported
from companion.game.seats import Seat
from companion.game.setup import Game
from companion.game.truth.state import State
from companion.game.truth.world import World, time_of_day
from companion.game.values import in_a_list

MOST_GROUPS_TOLD = 20
DUST_FROM_PACES = 50
"""Troops that have come less far have only shuffled."""


def sees_and_hears(game: Game, state: State, seat: Seat) -> str:
    """`state` is as it will be once she has been briefed."""
    world, known = state.world, state.knowledge[seat.name]
    view, here = vantage(game.rules, world), known.situation.place
    in_sight = known.in_sight()
    others = [(one.unit, one.condition) for one in in_sight.values() if one.unit.side not in (seat.side, NEUTRAL)]
    lines = [f"It is {time_of_day(world.clock.minute)}."]
    if VISIBILITY in world.attrs:
        lines.append(f"You can see about {world.ground.in_words(world.attrs[VISIBILITY])}.")
    lines.append(in_words(view, here, reported(view, others), "You see") or "You see no enemy.")
    if view.apart and (own := [world.units[key] for key, one in in_sight.items() if one.unit.side == seat.side]):
        lines.append(f"Of your own side you see {in_a_list(as_one(world, (one for one in own if one.place)))}.")
    if here:
        lines += [*_noises(game, world, here), *_dust(game, state, here, set(in_sight))]
    return " ".join(lines)


def seen_by_troops(view: Vantage, eyes: Sequence[Unit], among: Sequence[Unit]) -> tuple[list[str], list[Reported]]:
    """The enemies that these troops see, and how they would report them."""
    seen: dict[str, Detail] = view.enemies_seen(eyes, among)
    return list(seen), reported(view, (view.as_seen(key, ALIAS_MARK, detail) for key, detail in seen.items()))


def reported(view: Vantage, seen: Iterable[tuple[Unit, str]]) -> list[Reported]:
    return [
        Reported(side=one.side, kind=one.kind, words=one.words, x_mm=one.place[0], y_mm=one.place[1])
        for one in groups(view.world.ground, seen)
    ]


def in_words(view: Vantage, start: XY | None, troops: Sequence[Reported], opening: str = "We see") -> str:
    """True and false reports are worded by this alike."""
    ground, distance = view.world.ground, view.rules.info.distance
    nearest = sorted(troops, key=lambda one: (math.dist(start or (0, 0), (one.x_mm, one.y_mm)), one.words))
    told = [
        f"{one.words} {whereabouts(ground, start, (one.x_mm, one.y_mm), distance)}".strip()
        for one in nearest[:MOST_GROUPS_TOLD]
    ]
    told += ["more beyond"] * (len(troops) > MOST_GROUPS_TOLD)
    return f"{opening} the enemy: {'; '.join(told)}." if told else ""


def _noises(game: Game, world: World, here: XY) -> Iterator[str]:
    """Of this turn's fights and the last's."""
    fires = {one.name for one in game.rules.procedures if one.reach}
    heard: dict[str, dict[str, None]] = {}
    for ruling in (one for one in world.rulings if one.turn >= world.clock.turn - 1):
        troops, targets = (
            [world.units[key] for key in ids if key in world.units] for ids in (ruling.units, ruling.targets)
        )
        # A rule that throws no dice, such as a messenger's, is no fight.
        if not ruling.dice or len({one.side for one in troops + targets}) < 2:
            continue
        for unit in (one for one in troops if one.place):
            guns = unit.kind == "artillery"
            noise = "gunfire" if guns else "musketry" if ruling.procedure in fires else "fighting"
            carries = game.rules.tables["signs.guns-paces" if guns else "signs.musketry-paces"].value
            if world.ground.paces(math.dist(here, unit.position.xy)) <= carries:
                heard.setdefault(noise, {})[direction(here, unit.position.xy)] = None
    yield from (f"You hear {noise} to the {in_a_list(list(points))}." for noise, points in sorted(heard.items()))


def _dust(game: Game, state: State, here: XY, in_sight: set[str]) -> Iterator[str]:
    """Over unseen troops of either side that have marched in this turn or the last."""
    world, tables = state.world, game.rules.tables
    earlier = next((one.before for one in state.steps if one.before.clock.turn >= world.clock.turn - 1), world)
    marched = [
        unit
        for unit in world.on_map()
        if unit.id not in in_sight
        and (was := earlier.units.get(unit.id))
        and was.place
        and world.ground.paces(was.place.distance_mm(unit.position)) >= DUST_FROM_PACES
    ]
    reach = min(tables["signs.dust-paces"].value, world.attrs.get(VISIBILITY, math.inf))
    points: dict[str, None] = {}
    for cluster in clusters([one.position.xy for one in marched], world.ground.mm(TOGETHER_WITHIN_PACES)):
        column = [marched[n] for n in cluster]
        place = place_of(column) or here
        large = sum(1 + (one.kind == "cavalry") for one in column) >= tables["signs.dust-blocks"].value
        if large and world.ground.paces(math.dist(here, place)) <= reach:
            points[direction(here, place)] = None
    if points:
        yield f"Dust rises to the {in_a_list(list(points))}."
