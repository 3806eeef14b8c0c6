"""A piece in words: what an enemy can tell of it, and what its own commander hears."""

from companion.game.field.units import Unit, arm_of
from companion.game.ruling.tables import Tables
from companion.rules.totten.book import spaced
from companion.rules.totten.forces.record import TRAINS, Record

SIZES = {
    "infantry": {"infantry": "half-regiment", "division": "division of infantry", "skirmishers": "company of infantry"},
    "cavalry": {"battalion": "battalion of cavalry", "cavalry": "squadron"},
}
LOOKS = {
    "skirmishers": "company of skirmishers",
    "engineers": "company of engineers",
    "commander": "general",
    "baggage": "train",
    "colours": "stand of colours",
}


def looks(unit: Unit, tables: Tables) -> str:
    """The piece that an enemy would take it for, from close by."""
    record = Record.model_validate(unit.attrs)
    if unit.kind == "artillery":
        half = (record.guns or tables["battery.guns"].value) <= tables["battery.guns"].value / 2
        return f"{'half-battery' if half else 'battery'} of {record.weapon} guns"
    if not (sizes := SIZES.get(arm_of(unit))):
        return LOOKS.get(unit.kind, spaced(unit.kind))
    return sizes[min(sizes, key=lambda key: abs(tables[f"men.{key}"].value - record.men))]


def losses_in_words(lost: float, men: float, tables: Tables) -> str:
    if not lost:
        return "no losses"
    return "heavy losses" if lost >= men * tables["report.heavy-losses"].value else "light losses"


def condition(unit: Unit, tables: Tables) -> str:
    record = Record.model_validate(unit.attrs)
    words = {
        TRAINS[record.train] if record.train else "": record.train,
        spaced(record.morale): record.morale != "steady",
        losses_in_words(record.lost, record.men, tables): record.lost,
        "fighting hand to hand": record.fight,
        "not fit to attack": record.no_attack_until is not None,
        record.fatigue: record.fatigue != "fresh",
        f"ammunition {record.ammunition}": record.ammunition != "full",
        "horses lost": record.horses_lost,
        "guns abandoned": record.guns_abandoned,
        "limbered": record.limbered,
        "at work": record.task,
    }
    return ", ".join(word for word, holds in words.items() if holds)
