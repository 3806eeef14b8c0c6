"""A scenario's unit, given the strength that its piece stands for."""

from collections.abc import Mapping

from pydantic import Field

from companion.game.field.units import MEN, Unit
from companion.game.ruling.arguments import Amount
from companion.game.ruling.tables import Tables
from companion.game.values import Json, parse
from companion.rules.free import Strength
from companion.rules.totten.forces.morale import State
from companion.rules.totten.forces.record import Fatigue, Formation, Gun, Quality, Train

TRAIN_KINDS = frozenset({"caisson", "wagon", "baggage"})
MACHINE_GUNS = ("gatling", "hotchkiss")
FACE_DOWN = "-face-down"
"""Ends the name of the kit's piece that shows another's back."""


class Entry(Strength):
    weapon: Gun | None = None
    guns: int | None = Field(None, ge=1, le=100)
    horses: Amount | None = None
    horses_lost: Amount | None = None
    limbered: bool | None = None
    dismounted: bool | None = None
    formation: Formation | None = None
    quality: Quality | None = None
    fatigue: Fatigue | None = None
    morale: State | None = None
    train: Train | None = None


def muster(unit: Unit, given: Mapping[str, Json], tables: Tables) -> Unit:
    entry = parse(Entry, given, f"Unit `{unit.id}`")
    piece = (unit.piece or "").removeprefix(f"{unit.side}-").removesuffix(FACE_DOWN)
    of_its_kind = {"division": "infantry", "battalion": "cavalry", "half-battery": "artillery"}.get(piece) == unit.kind
    names = (entry.troops, piece if of_its_kind else None, unit.kind)
    men = next((figure.value for name in names if (figure := tables.get(f"men.{name}"))), 0)
    usual = {MEN: men}
    if unit.kind == "artillery" and (full := tables["men.artillery"].value):
        whole = tables["battery.guns"].value
        guns = entry.guns or max(round(whole * men / full), 1)
        horses = round(full_horses(entry.weapon, tables) * guns / whole)
        usual = {MEN: round(full * guns / whole), "guns": guns, "horses": horses, "horses_lost": 0}
    attrs = usual | entry.model_dump(exclude_none=True)
    return unit.but(attrs=attrs, has_eyes=unit.has_eyes and unit.kind not in TRAIN_KINDS)


def full_horses(weapon: str | None, tables: Tables) -> float:
    return float(tables["battery.machine-gun-horses" if weapon in MACHINE_GUNS else "battery.horses"].value)
