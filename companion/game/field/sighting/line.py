"""Why one unit sees another or does not, with the profile of the ground between them."""

from collections.abc import Sequence
from typing import Literal

import numpy as np

from companion.game.field.heights.grid import FLAT
from companion.game.field.sight import VISIBILITY, as_target, limit_paces, outlook, seen_from
from companion.game.field.sighting.cross_section import CrossSection, Standing
from companion.game.field.sighting.outlook import Bar
from companion.game.field.sighting.stands import gaps_mm, stand, stature_m
from companion.game.field.units import Unit
from companion.game.ruleset import Sight
from companion.game.truth.world import World
from companion.game.values import Value

Cause = Literal["clear", "secret", "no-eyes", "too-far", "visibility", "crest", "screen", "eye-in-cover", "in-cover"]


class End(Value):
    id: str
    name: str
    side: str
    ground_m: float
    top_m: float


class SightLine(Value):
    seen: bool
    cause: Cause
    reason: str
    paces: float
    """Between nearest edges. All other distances are from the eye's centre."""
    length_paces: float
    limit_paces: float
    stopped_paces: float | None
    eye: End
    target: End
    ground_m: tuple[float, ...]
    """At even steps, from the eye to the target."""
    cover: tuple[Standing, ...]
    cover_m: float
    flat: bool
    """The map has no heights."""


def explain(world: World, eye: Unit, target: Unit, sight: Sight) -> SightLine:
    """Both must be on the map. The verdict comes from the same reckoning as that of `seen_from`."""
    ground, view, line = world.ground, outlook(world, sight), CrossSection(world, eye, target, sight)
    apart_mm = gaps_mm(line.eyes, line.targets)
    paces, limit, cover = round(ground.paces(1) * float(apart_mm[0]), 1), limit_paces(world, sight), list(line.cover())
    bar, near = view.bars(line.eyes, line.targets, apart_mm)[0], ground.in_words(sight.in_cover_paces)
    cause: Cause
    stopped: float | None = None
    if not eye.has_eyes:
        cause, reason = "no-eyes", f"{eye.name} is a thing, and sees nothing."
    elif target.secret:
        cause, reason = "secret", f"{target.name} is secret: no eye can find it."
    elif apart_mm[0] > view.limit_mm:
        dark = world.attrs.get(VISIBILITY) is not None
        cause, stopped = "visibility" if dark else "too-far", min(limit, line.paces)
        why = "in this light and weather sight ends at" if dark else "sight ends at"
        reason = f"It is {ground.in_words(paces)} off, and {why} {ground.in_words(limit).split()[0]}."
    elif bar == Bar.CREST:
        stopped, over_m = line.crest()
        cause, by = "crest", f"{over_m:.0f} m" if over_m >= 1 else "less than a metre"
        reason = f"It is in dead ground: a crest {ground.in_words(stopped)} out stands {by} above the line of sight."
    elif bar == Bar.SCREEN:
        screen = next(one for one in cover if one.place == "between" and not one.overlooked)
        cause, stopped = "screen", screen.from_paces
        reason = f"It is behind {screen.title}, {ground.in_words(stopped)} out."
    elif bar == Bar.EYE_IN_COVER:
        around = next(one for one in cover if one.place == "eye")
        cause, stopped = "eye-in-cover", min(sight.in_cover_paces, line.paces)
        reason = f"{eye.name} would have to look through more than {near} of {around.title}, in which it stands."
    elif bar == Bar.TARGET_IN_COVER:
        around = [one for one in cover if one.place == "target"][-1]
        cause, stopped = "in-cover", around.from_paces
        reason = f"It is hidden in {around.title}, and shows only within {near} or when it fires."
    else:
        how = _how_seen(cover, paces <= sight.in_cover_paces)
        cause, reason = "clear", f"It is {ground.in_words(paces)} off, {how}."
    profile_m = line.profile_m()
    return SightLine(
        seen=cause == "clear",
        cause=cause,
        reason=reason,
        paces=paces,
        length_paces=round(line.paces, 1),
        limit_paces=limit,
        stopped_paces=None if stopped is None else round(stopped, 1),
        eye=_end(eye, profile_m[0], sight),
        target=_end(target, profile_m[-1], sight),
        ground_m=profile_m,
        cover=tuple(cover),
        cover_m=sight.cover_m,
        flat=view.grid is FLAT,
    )


def best_line(world: World, eyes: Sequence[Unit], targets: Sequence[Unit], sight: Sight) -> SightLine:
    """Between two bodies: the shortest line along which one is seen, or else the shortest."""
    eyes = [one for one in eyes if one.has_eyes] or eyes
    if seen := seen_from(world, eyes, targets, sight):
        targets = [world.units[min(seen, key=seen.__getitem__)]]
    targets = [one for one in targets if not one.secret] or targets
    pairs = [(eye, target) for eye in eyes for target in targets]
    lookouts = np.array([stand(eye, sight) for eye, _ in pairs], float)
    sought = np.array([as_target(world, target, sight) for _, target in pairs], float)
    apart_mm = gaps_mm(lookouts, sought)
    barred = outlook(world, sight).bars(lookouts, sought, apart_mm) != Bar.NONE if seen else np.zeros(len(pairs))
    eye, target = pairs[np.lexsort((apart_mm, barred))[0]]
    return explain(world, eye, target, sight)


def _how_seen(cover: Sequence[Standing], near: bool) -> str:
    if around := next((one for one in cover if one.place == "target"), None):
        return f"in {around.title}, " + ("but near enough to show" if near else "and its fire gives it away")
    over = next((one for one in cover if one.overlooked), None)
    return f"seen over the top of {over.title}" if over else "with nothing in the way"


def _end(unit: Unit, ground_m: float, sight: Sight) -> End:
    top_m = round(ground_m + stature_m(unit, sight), 2)
    return End(id=unit.id, name=unit.name, side=unit.side, ground_m=ground_m, top_m=top_m)
