"""The referee's pencil on a piece's slate face: formation, fatigue, ammunition and any correction."""

from pydantic import Field

from companion.errors import BadInput
from companion.game.ruling.arguments import MORE, Amount, Arguments
from companion.game.ruling.desk import Desk
from companion.game.ruling.procedure import Case, Procedure
from companion.game.ruling.working import BY_THE_UMPIRE, Result, number
from companion.game.truth.events import WorldEvent
from companion.rules.totten.book import spaced
from companion.rules.totten.forces.casualties import Changes, turned
from companion.rules.totten.forces.morale import State
from companion.rules.totten.forces.record import Ammunition, Fatigue, Formation, Gun, Posture, Quality
from companion.rules.totten.forces.troops import troops_of


class Pencil(Arguments):
    formation: Formation | None = Field(None, title="Formation")
    posture: Posture | None = Field(None, title="Posture")
    fatigue: Fatigue | None = Field(None, title="Fatigue")
    ammunition: Ammunition | None = Field(None, title="Ammunition")
    morale: State | None = Field(None, title="Morale")
    dismounted: bool | None = Field(None, title="Dismounted")
    limbered: bool | None = Field(None, title="Limbered")
    beaten: bool | None = Field(None, title="Beaten, and face down", json_schema_extra=MORE)
    quality: Quality | None = Field(None, title="Quality", json_schema_extra=MORE)
    weapon: Gun | None = Field(None, title="Guns", json_schema_extra=MORE)
    lost: Amount | None = Field(None, title="Men lost in all", json_schema_extra=MORE)
    captured: Amount | None = Field(None, title="Of those, captured", json_schema_extra=MORE)
    horses_lost: Amount | None = Field(None, title="Horses lost in all", json_schema_extra=MORE)


def pencil(args: Pencil, desk: Desk) -> Result:
    if not (written := args.model_dump(exclude_none=True)):
        raise BadInput("There is nothing to write. Give a formation, a state or a loss.")
    desk.summary = ", ".join(_in_words(key, value) for key, value in written.items()).capitalize()
    desk.note("Pencilled", desk.summary, BY_THE_UMPIRE)
    return written


def _in_words(key: str, value: str | bool | float) -> str:
    if isinstance(value, bool):
        return key if value else f"not {key}"
    return f"{key.replace('_', ' ')} {spaced(value) if isinstance(value, str) else number(value)}"


def _fill(case: Case, given: object, desk: Desk) -> Result:
    """The switches show how a single piece stands, so that they can be turned off as well as on."""
    troops = troops_of(case.units, case.world, desk.tables)
    switches = ("dismounted", "limbered", "beaten")
    return {key: True for key in switches if troops and all(getattr(one.record, key) for one in troops)}


def _effects(case: Case, args: Pencil, result: Result, desk: Desk) -> list[WorldEvent]:
    changes = Changes(case.world, desk.tables)
    for one in troops_of(case.units, case.world, desk.tables):
        apt = {"dismounted": one.arm == "cavalry"} | dict.fromkeys(
            ("limbered", "weapon", "horses_lost"), one.arm == "artillery"
        )
        changes.add(one.noted(**{key: value for key, value in result.items() if apt.get(key, True)}))
        if args.morale:
            changes.add(one.noted(rested=None, flight=None))
        if args.beaten is not None:
            changes.add(*turned(one, args.beaten), *([] if args.beaten else [one.noted(no_attack_until=None)]))
        if args.lost is not None:
            changes.remove_if_spent(one, desk)
    return changes.events


PENCIL = Procedure("pencil", "Pencil on the piece", Pencil, pencil, _fill, _effects, takes="unit")
