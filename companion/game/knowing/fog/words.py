"""Troops and places in words, from nothing but what was seen."""

import math
from collections import Counter
from collections.abc import Iterable, Sequence
from dataclasses import dataclass

import numpy as np
from shapely import Point

from companion.game.field.terrain import XY
from companion.game.field.units import Unit
from companion.game.knowing.fog.masks import TROOPS
from companion.game.truth.world import Ground
from companion.game.values import in_a_list as in_a_list

TOGETHER_WITHIN_PACES = 350
NEAR_WITHIN_PACES = 800
NUMBERS = ("no", "a", "two", "three", "four", "five", "six", "seven", "eight", "nine", "ten", "eleven", "twelve")
POINTS = ("north", "north-east", "east", "south-east", "south", "south-west", "west", "north-west")
ARMS = {"commander": "mounted officers", "patrol": "a patrol"}


@dataclass(frozen=True)
class Group:
    """Troops that stand together and look alike."""

    side: str
    kind: str
    words: str
    place: XY
    units: tuple[str, ...]


def groups(ground: Ground, seen: Iterable[tuple[Unit, str]]) -> list[Group]:
    """From masked units, each with what it looks like."""
    alike: dict[tuple[str, str], list[tuple[Unit, str]]] = {}
    for unit, looks in sorted((one for one in seen if one[0].place), key=lambda one: one[0].position.xy):
        alike.setdefault((unit.side, unit.kind), []).append((unit, looks))
    within_mm = ground.mm(TOGETHER_WITHIN_PACES)
    return [
        _group([like[n] for n in cluster])
        for like in alike.values()
        for cluster in clusters([unit.position.xy for unit, _ in like], within_mm)
    ]


def clusters(places: Sequence[XY], within_mm: float) -> list[list[int]]:
    """The numbers of the places that are joined by steps of at most that length."""
    points = np.array(places).reshape(-1, 2)
    near = np.hypot(*(points[:, None] - points).transpose(2, 0, 1)) <= within_mm
    left, found = set(range(len(places))), []
    while left:
        cluster = [min(left)]
        left.remove(cluster[0])
        for n in cluster:  # It grows as it is walked.
            joined = left.intersection(near[n].nonzero()[0].tolist())
            left -= joined
            cluster += joined
        found.append(sorted(cluster))
    return found


def counted(number: int, noun: str) -> str:
    """ "squadron of hussars" gives "three squadrons of hussars"."""
    if number == 1:
        return f"{'an' if noun[0] in 'aeiou' else 'a'} {noun}"
    head, of, rest = noun.partition(" of ")
    head = f"{head[:-1]}ies" if head.endswith("y") and head[-2:-1] not in "aeiou" else f"{head}s"
    return f"{NUMBERS[number] if number < len(NUMBERS) else number} {head}{of}{rest}"


def direction(start: XY, end: XY) -> str:
    """North is the map's top."""
    return POINTS[round(math.degrees(math.atan2(end[0] - start[0], start[1] - end[1])) / 45) % 8]


def whereabouts(ground: Ground, start: XY | None, end: XY, distance: tuple[str, float]) -> str:
    """ "about 1,200 paces to the east, near Ebersrode". `distance` is the unit's name and its metres."""
    parts = []
    if start:
        name, metres = distance
        length = math.dist(start, end) * ground.scale / 1000 / metres
        rough = round(length / 100) * 100
        parts.append(f"about {rough:,} {name} to the {direction(start, end)}" if rough else "close by")
    if near := nearest_name(ground, end):
        parts.append(f"near {near}")
    return ", ".join(parts)


def nearest_name(ground: Ground, place: XY) -> str | None:
    point = Point(place)
    around = ground.terrain.touching(point.buffer(ground.mm(NEAR_WITHIN_PACES), 4), ("village", "wood", "bridge"))
    named = [one for one in around if isinstance(one.properties.get("name"), str)]
    return min(named, key=lambda one: one.shape.distance(point)).properties["name"] if named else None


def _group(cluster: list[tuple[Unit, str]]) -> Group:
    units = [unit for unit, _ in cluster]
    kind, tally = units[0].kind, Counter(looks for _, looks in cluster)
    arm = kind if kind == TROOPS else ARMS.get(kind, kind.replace("-", " "))
    parts = [counted(number, looks) for looks, number in tally.items() if looks]
    words = in_a_list([*parts, "more"] if parts and "" in tally else parts) if parts else arm
    places = [one.position for one in units]
    middle = round(sum(one.x_mm for one in places) / len(places)), round(sum(one.y_mm for one in places) / len(places))
    return Group(units[0].side, kind, words, middle, tuple(one.id for one in units))
