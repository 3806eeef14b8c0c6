"""What commanders are told: of their own troops only, in words and with no figures."""

from companion.game.field.bodies import in_full
from companion.game.field.units import MEN, Unit
from companion.game.post.troop_news import tell as tell
from companion.game.post.troop_news import told as told
from companion.game.ruling.tables import Tables
from companion.game.ruling.working import number
from companion.rules.livermore.forces.troops import ARMS, Troops

DEGREES_OF_LOSS = ((3, "crippling"), (2, "heavy"), (1, "considerable"))
"""From so many scores."""


def counted(amount: float, one: str, several: str | None = None) -> str:
    return f"{number(amount)} {one if number(amount) == '1' else several or one + 's'}"


def men(amount: float) -> str:
    return counted(amount, "man", "men")


def losses(lost: float, troops: Troops) -> str:
    if lost <= 0:
        return "no losses"
    scores = lost / troops.companies / troops.tables["loss.men-a-score"].value
    return f"{next((word for least, word in DEGREES_OF_LOSS if scores >= least), 'slight')} losses"


def toll(before: Troops, after: Troops) -> str:
    """What one blow has cost them."""
    if before.unit.place and not after.unit.place:
        return "the loss of every man"
    return losses(after.record.lost - before.record.lost, before)


def looks(unit: Unit, tables: Tables) -> str:
    """What an enemy makes of it from close by."""
    kind = unit.attrs.get("troops") or unit.kind
    if kind not in ARMS:
        return str(kind).replace("-", " ")
    if ARMS[kind] == "artillery":
        return "battery"
    companies = unit.attrs.get(MEN, 0) / tables["company.men"].value
    size = "company" if companies < 1.5 else "squadron" if kind == "cavalry" else "battalion"
    return f"{size} of {'skirmishers' if unit.attrs.get('formation') == 'skirmishers' else kind}"


def condition(troops: Troops) -> str:
    record = troops.record
    if not troops.is_combatant:
        return ""
    if record.dispersed:
        return "dispersed for the day"
    if not troops.efficiency:
        return "no longer fit to fight"
    parts = (
        troops.is_out and ("rallying" if troops.can_resist else "in disorder"),
        record.lost and losses(record.lost, troops),
        record.fatigue and "tired",
        troops.ammunition <= troops.full_load / 4 and f"{'short' if troops.ammunition else 'out'} of ammunition",
        record.work and "at work",
    )
    return ", ".join(part for part in parts if isinstance(part, str)) or "fresh"


def names(troops: list[Troops]) -> str:
    return in_full(troops[0].world, (one.unit for one in troops))
