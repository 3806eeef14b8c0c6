"""A unit as others may know it. Whatever is not copied here by name stays secret."""

from collections.abc import Collection, Mapping
from typing import Literal

from companion.game.field.units import NEUTRAL, Unit, arm_of
from companion.game.ruleset import RuleInfo, RuleSet
from companion.game.values import Json

Detail = Literal["presence", "arm", "full"]

TROOPS = "troops"
"""The kind of troops that are too far off to be made out."""
SIZE_OF_TROOPS_MM = (10.0, 10.0)
"""A block's own size would tell its arm."""


def as_seen(rules: RuleSet, unit: Unit, shown_id: str, detail: Detail) -> tuple[Unit, str]:
    """The unit, and what it looks like in words."""
    seen = _bare(unit, shown_id, listed(unit.attrs, rules.info, ("all",)))
    if rules.info.sight is None or not unit.has_eyes or unit.side == NEUTRAL:
        return seen, ""
    if detail == "presence":
        return seen.but(kind=TROOPS, size_mm=SIZE_OF_TROOPS_MM, attrs={}), ""
    return seen.but(kind=arm_of(unit)), rules.looks(unit) if detail == "full" else ""


def as_owned(info: RuleInfo, unit: Unit) -> Unit:
    own = {"name": unit.name, "parent": unit.parent, "seat": unit.seat, "secret": unit.secret}
    return _bare(unit, unit.id, listed(unit.attrs, info, ("all", "owner"))).but(**own)


def as_public(info: RuleInfo, unit: Unit) -> Unit:
    return _bare(unit, unit.id, listed(unit.attrs, info, ("all",))).but(name=unit.name)


def listed(attrs: Mapping[str, Json], info: RuleInfo, audiences: Collection[str]) -> dict[str, Json]:
    return {key: attrs[key] for key, audience in info.known_to.items() if audience in audiences and key in attrs}


def _bare(unit: Unit, shown_id: str, attrs: dict[str, Json]) -> Unit:
    return Unit(
        id=shown_id, name="", side=unit.side, kind=unit.kind, size_mm=unit.size_mm, place=unit.place, attrs=attrs
    )
