"""A unit in words: its condition as its commander hears it, and its looks as the enemy reports them."""

from collections.abc import Iterator

from companion.game.field.units import Unit
from companion.rules.reisswitz.aftermath.recovery import is_rallying
from companion.rules.reisswitz.figures import spaced
from companion.rules.reisswitz.movement.engineering import DOING
from companion.rules.reisswitz.reports import loss_in_words
from companion.rules.reisswitz.troops import Troops

RALLYING = {"repulsed": "falling back", "defeated": "running", "totally-defeated": "scattered"}
FORMATIONS = {"route": "column of route", "double-column": "column of double companies"}
LOOKS = {
    "infantry": "half-battalion",
    "skirmishers": "party of skirmishers",
    "light-cavalry": "squadron of light cavalry",
    "heavy-cavalry": "squadron of heavy cavalry",
    "foot-artillery": "half-battery",
    "horse-artillery": "half-battery of horse artillery",
    "train": "train of wagons",
    "officer": "party of officers",
    "foot-patrol": "patrol",
    "mounted-patrol": "mounted patrol",
}


def looks(unit: Unit) -> str | None:
    row, uniform = unit.attrs.get("troops", ""), unit.attrs.get("uniform")
    return f"squadron of {uniform}" if uniform and row.endswith("cavalry") else LOOKS.get(row)


def condition(troops: Troops) -> str:
    if troops.record.rejoined:
        return "rejoined"
    if troops.unit.place is None and troops.piece == "removed":
        return "no longer fit to fight"
    return ", ".join(_facts(troops)) or "fresh"


def _facts(troops: Troops) -> Iterator[str]:
    record = troops.record
    if troops.out_of_action:
        yield "in the enemy's hands" if record.taken_at is not None else "out of action"
    if record.beaten:
        yield RALLYING[record.beaten] if is_rallying(troops) else "shaken"
    elif record.retires_at is not None:
        yield "giving way"
    if troops.lost:
        yield loss_in_words(troops.lost, troops.full, troops.tables)
    if troops.blown:
        yield "horses blown"
    if record.formation:
        yield f"in {FORMATIONS.get(record.formation, spaced(record.formation))}"
    if record.platoons_out:
        yield "skirmishers out"
    if record.prisoners:
        yield "guarding prisoners"
    if record.task:
        yield DOING[record.task.work]
