"""The salvos that each ship has in hand for this move."""

from dataclasses import dataclass

from companion.errors import Refused
from companion.game.field.units import Unit
from companion.game.ruling.working import number
from companion.rules.pratt.fleet.particulars import batteries, written
from companion.rules.pratt.guns.gunnery import salvos_a_move
from companion.rules.pratt.sea import Sea

SALVOS = "salvos"
"""Attribute: while ships fire, how many salvos are left to each battery, by its guns as they are written."""


@dataclass(frozen=True)
class Loaded:
    guns: dict[float, int]
    left: int


def salvos_of(sea: Sea, ship: Unit) -> dict[str, int]:
    """A game that was stored in the midst of the firing may have none written."""
    if (salvos := sea.world.units[ship.id].attrs.get(SALVOS)) is not None:
        return dict(salvos)
    sheet = sea.sheet(ship)
    guns = {calibre: count for calibre, count in sheet.guns.items() if count and not sheet.fate}
    together = [guns] if sea.terms.salvo == "all-guns" else [{calibre: count} for calibre, count in guns.items()]
    return {written(battery): salvos_a_move(max(battery), sea.tables) for battery in together if battery}


def in_hand(sea: Sea, ship: Unit) -> list[Loaded]:
    """A pistol's punctures may be entered after the buzzer, while the damage is settled."""
    late = sea.terms.gunnery == "pistol" and sea.terms.edition == 1932
    if sea.world.clock.phase not in (("fire", "damage") if late else ("fire",)):
        return []
    return [Loaded(batteries(guns), left) for guns, left in salvos_of(sea, ship).items() if left]


def ready(sea: Sea, ship: Unit, calibre: float | None) -> Loaded:
    """With no calibre, the heaviest that has a salvo left."""
    if loaded := next((one for one in in_hand(sea, ship) if calibre is None or calibre in one.guns), None):
        return loaded
    sea.only_in(("fire",), "Guns fire only between the two half-moves. Wait for the next firing.")
    which = "" if calibre is None else f"{number(calibre)}-inch "
    raise Refused(f"She has no {which}salvo left in this move. Fire other guns, or wait for the next.")


def fire_off(sea: Sea, ship: Unit, loaded: Loaded) -> None:
    sea.write(ship, {SALVOS: salvos_of(sea, ship) | {written(loaded.guns): loaded.left - 1}})
