import random
from concurrent.futures import ThreadPoolExecutor
from dataclasses import replace

import numpy as np
import pytest
import shapely

from companion.game.field.geometry import Place
from companion.game.field.sight import VISIBILITY, seen_from
from companion.game.field.sighting import outlook
from companion.game.field.sighting.cover import Cover
from companion.game.field.sighting.line import best_line, explain
from companion.game.field.sighting.stands import gaps_mm, stand
from companion.game.field.terrain import Feature, Terrain
from companion.game.field.units import EXPOSED_UNTIL, Unit
from companion.game.ruleset import Sight
from companion.game.truth.world import Clock, Ground, World
from tests.ground import HILL, ring
from tests.tabletop import square

SIGHT = Sight(2000, 100)


def troops(name, x_mm, y_mm=300, kind="infantry", facing_deg=90, **more):
    place = Place(x_mm=x_mm, y_mm=y_mm, facing_deg=facing_deg)
    return Unit(id=name, name=name, side="red", kind=kind, size_mm=(12, 6), place=place, **more)


def world_of(units, terrain=(), **attrs):
    ground = Ground(841, 594, 8000, Terrain(map(Feature.of, terrain)))
    return World(ground, Clock(minute=0), {one.id: one for one in units}, attrs)


WOOD = square(440, 300, 3, name="Long Copse")


@pytest.mark.parametrize(
    ("eye_mm", "target_mm", "terrain", "cause", "words"),
    [
        (340, 460, HILL, "crest", "a crest 640 paces out stands 31 m above"),
        (408, 500, HILL, "clear", "917 paces off, with nothing in the way"),
        (100, 400, [], "too-far", "3,136 paces off, and sight ends at 2,000"),
        (408, 550, [WOOD], "screen", "behind Long Copse, 309 paces out"),
        (550, 408, [WOOD], "screen", "behind Long Copse, 1,141 paces out"),
        (408, 550, [*HILL, WOOD], "clear", "over the top of Long Copse"),
        (408, 450, [*HILL, WOOD], "screen", "behind Long Copse"),
        (408, 440, [*HILL, WOOD], "in-cover", "hidden in Long Copse"),
        (430, 440, [WOOD], "clear", "near enough to show"),
        (400, 500, [square(400, 300, 20, "village")], "eye-in-cover", "100 paces of a village"),
    ],
)
def test_the_reason_names_what_is_in_the_way(eye_mm, target_mm, terrain, cause, words):
    pair = troops("a", eye_mm), troops("b", target_mm)
    line = explain(world_of(pair, terrain), *pair, SIGHT)
    assert (line.cause, line.seen) == (cause, cause == "clear")
    assert words in line.reason


def test_horsemen_see_and_are_seen_over_a_swell_that_hides_foot():
    eye, foot, horse = troops("a", 340, kind="cavalry"), troops("b", 460), troops("c", 460, kind="cavalry")
    world = world_of([eye, foot, horse], [ring(20, 0), ring(10, 1.85)])
    assert list(seen_from(world, [eye], [foot, horse], SIGHT)) == ["c"]


@pytest.mark.parametrize(
    ("paces", "target_mm", "cause"), [(300, 140, "visibility"), (400, 140, "clear"), (4000, 400, "clear")]
)
def test_the_visibility_that_the_umpire_sets_takes_the_place_of_the_limit(paces, target_mm, cause):
    pair = troops("a", 100), troops("b", target_mm)
    assert explain(world_of(pair, **{VISIBILITY: paces}), *pair, SIGHT).cause == cause


def test_between_bodies_the_line_shown_is_one_that_is_clear():
    near, far, target = troops("near", 420), troops("far", 420, 200), troops("t", 460)
    line = best_line(world_of([near, far, target], [WOOD]), [near, far], [target], SIGHT)
    assert (line.seen, line.eye.id) == (True, "far")


def anyone(chance, name):
    """Many stand on round numbers, where lines run through corners and along edges."""
    x_mm, y_mm = (chance.choice([chance.uniform(a, a + 200), chance.randrange(a, a + 200, 10)]) for a in (300, 200))
    more = chance.choice([{}] * 6 + [{"secret": True}, {"has_eyes": False}, {"attrs": {EXPOSED_UNTIL: 5}}])
    return troops(name, x_mm, y_mm, chance.choice(["infantry", "cavalry"]), chance.uniform(0, 360), **more)


def country(chance):
    woods = [
        square(*(chance.randrange(a, a + 200, 10) for a in (300, 200)), chance.choice([3, 10, 20])) for _ in range(9)
    ]
    return world_of([anyone(chance, f"u{n}") for n in range(14)], [*HILL, *woods])


def line_by_line(world, eyes, targets):
    lines = {one.id: [explain(world, eye, one, SIGHT) for eye in eyes] for one in targets}
    return {key: min(seen) for key, found in lines.items() if (seen := [one.paces for one in found if one.seen])}


@pytest.mark.parametrize("seed", range(4))
def test_what_is_remembered_through_moves_undo_and_threads_agrees_with_every_explanation(seed, monkeypatch):
    monkeypatch.setattr(outlook, "FEW_LINES", 5)
    monkeypatch.setattr(outlook, "LINES_AT_ONCE", 7)
    chance = random.Random(seed)
    worlds = [country(chance)]
    for _ in range(8):
        world, mover = chance.choice(worlds[-2:]), anyone(chance, f"u{chance.randrange(14)}")
        attrs = chance.choice([{}, {}, {}, {VISIBILITY: 700}])
        worlds.append(replace(world, units={**world.units, mover.id: mover}, attrs=attrs))
    questions = [(world, world.on_map()[:6], world.on_map()[4:]) for world in worlds]
    expected = [line_by_line(*question) for question in questions]
    assert [seen_from(*question, SIGHT) for question in questions] == expected
    with ThreadPoolExecutor(4) as pool:
        assert list(pool.map(lambda question: seen_from(*question, SIGHT), questions[::-1])) == expected[::-1]


@pytest.mark.parametrize("seed", range(4))
def test_troops_in_the_open_see_each_other_or_neither_does(seed):
    world = country(random.Random(seed))
    open_ground = [one for one in world.on_map() if not world.ground.terrain.at(one.position.xy)]
    units = [one for one in open_ground if one.has_eyes and not one.secret]
    seen = {(eye.id, key): paces for eye in units for key, paces in seen_from(world, [eye], units, SIGHT).items()}
    assert len(units) < len(seen) < len(units) ** 2
    assert seen == {(other, one): paces for (one, other), paces in seen.items()}


def test_gaps_and_cover_are_as_shapely_measures_them():
    chance, numbers = random.Random(1), np.random.default_rng(1)
    units = [troops("u", *numbers.uniform(0, 30, 2), facing_deg=chance.uniform(0, 360)) for _ in range(400)]
    stands, outlines = np.array([stand(one, SIGHT) for one in units]), [one.outline for one in units]
    assert gaps_mm(stands[::2], stands[1::2]) == pytest.approx(
        shapely.distance(outlines[::2], outlines[1::2]), abs=1e-5
    )
    blots = shapely.buffer(shapely.points(numbers.uniform(0, 100, (80, 2))), 6)
    woods = shapely.union_all(blots[:60]).difference(shapely.union_all(blots[60:]))
    starts, ends = numbers.uniform(0, 100, (2, 300, 2))
    spans, lines = Cover(shapely.get_parts(woods)).spans(starts, ends), shapely.linestrings(np.stack([starts, ends], 1))
    within_mm = np.minimum(spans.to_mm, shapely.length(lines)[spans.line]) - np.maximum(spans.from_mm, 0)
    assert np.bincount(spans.line, within_mm, 300) == pytest.approx(shapely.length(shapely.intersection(lines, woods)))
