"""What an enemy can tell of a piece."""

from companion.game.field.units import Unit, arm_of
from companion.game.ruling.tables import Tables
from companion.rules.totten.book import spaced
from companion.rules.totten.record import Record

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
