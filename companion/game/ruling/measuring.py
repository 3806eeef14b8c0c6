"""A ruling's arguments, filled in from the map where the umpire gives none."""

from collections.abc import Mapping, Sequence
from typing import Any

from companion.errors import Refused
from companion.game.field.bodies import troops_in
from companion.game.ruling.desk import Desk
from companion.game.ruling.pending import Measured
from companion.game.ruling.procedure import Case, Procedure
from companion.game.ruling.tables import Tables
from companion.game.ruling.working import BY_THE_UMPIRE, Matter, Step
from companion.game.truth.world import World
from companion.game.values import Json, parse

Named = str | Sequence[str] | None


def measured(
    procedure: Procedure[Any], tables: Tables, world: World, unit: Named, target: Named, given: Mapping[str, Json]
) -> Measured:
    units, targets = ids_in(world, unit), ids_in(world, target)
    if set(units) & set(targets):
        raise Refused("The same troops are both `unit` and `target`. Choose another target.")
    matter = Measured(procedure=procedure.name, units=units, targets=targets, args={}, measured=())
    desk, filled = Desk(tables), dict[str, Json]()
    if procedure.fill and (units or targets or procedure.reads_the_game):
        filled = dict(procedure.fill(case_of(world, matter), given, desk))
    overruled = [key for key in given if key in filled and given[key] != filled[key]]
    steps = [step for step in desk.working if step.argument not in overruled]
    labels = {field["name"]: field["label"] for field in procedure.arguments.form()} if overruled else {}
    steps += [_set_by_hand(labels.get(key, key), key, given[key]) for key in overruled]
    return matter.but(args={**filled, **given}, measured=tuple(steps))


def checked(procedure: Procedure[Any], matter: Measured) -> Measured:
    return matter.but(args=arguments_of(procedure, matter).model_dump(mode="json", by_alias=True, exclude_unset=True))


def arguments_of(procedure: Procedure[Any], matter: Matter) -> Any:
    return parse(procedure.arguments, matter.args, f"The ruling `{procedure.name}`")


def case_of(world: World, matter: Matter) -> Case:
    return Case(world, tuple(map(world.unit, matter.units)), tuple(map(world.unit, matter.targets)))


def ids_in(world: World, named: Named) -> tuple[str, ...]:
    return tuple(unit.id for unit in troops_in(world, named))


def _set_by_hand(label: str, key: str, value: Json) -> Step:
    if isinstance(value, bool):
        value = "yes" if value else "no"
    text = ", ".join(map(str, value)) if isinstance(value, list) else str(value)
    return Step(label=label, text=f"{text or 'none'}, set by the umpire", argument=key, **BY_THE_UMPIRE.plain())
