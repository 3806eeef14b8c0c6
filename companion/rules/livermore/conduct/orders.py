"""What swords and arrows order, whether the camera read them or the umpire gives them by hand."""

from typing import Annotated

from pydantic import Field

from companion.errors import Refused
from companion.game.field.units import AIM
from companion.game.proposing.blocks import INDEXED
from companion.game.ruleset import Action, Command, Coordinate, Name, Verdict
from companion.game.ruling.arguments import Arguments, Positive
from companion.game.ruling.desk import Desk
from companion.game.ruling.procedure import Case, Procedure
from companion.game.ruling.tables import Tables
from companion.game.ruling.working import BY_THE_UMPIRE, Result
from companion.game.seats import Right
from companion.game.truth.change import changed
from companion.game.truth.events import AttributesSet, WorldEvent
from companion.game.truth.world import MINUTES_A_DAY, World
from companion.rules.free.marches.journey import Marching
from companion.rules.free.marches.routes import ROUTE, GiveRoute, give_route
from companion.rules.livermore.charge.fill import named_parties
from companion.rules.livermore.forces.record import Arrow, Rate, Shot
from companion.rules.livermore.forces.showing import recorded
from companion.rules.livermore.forces.troops import Troops, on_the_field
from companion.rules.livermore.forces.words import counted
from companion.rules.livermore.movement.delays import delayed
from companion.rules.livermore.movement.march import Gait


class LayIndices(Command):
    """In place of the unit's earlier orders. With neither `target` nor `to`, it halts and ceases fire."""

    type, right = "indices", Right.JUDGE
    unit: Name
    target: Name | None = None
    minutes: Annotated[float, Field(gt=0, le=MINUTES_A_DAY)] = 5
    rate: Rate = "common"
    shot: Shot | None = None
    to: tuple[Coordinate, Coordinate] | None = None
    gait: Gait = "walk"
    rushes: bool = False


class CeaseFire(Command):
    """Takes up the unit's arrow, and leaves its march as it is."""

    type, right = "cease-fire", Right.JUDGE
    unit: Name


def cease_fire(tables: Tables, world: World, command: CeaseFire) -> Verdict:
    troops = Troops(world.unit(command.unit), world, tables)
    if troops.record.arrow is None:
        raise Refused(f"{troops.name} has no order to fire. Choose troops that have an arrow.")
    return Verdict(f"cease-fire of {troops.name}", recorded(troops, arrow=None, **{AIM: None}))


def ceasings(world: World) -> list[Action]:
    firing = (one.id for one in world.on_map() if one.attrs.get("arrow"))
    return [Action(label="Cease fire", command={"type": CeaseFire.type, "unit": one}, unit=one) for one in firing]


def lay_indices(rules: Marching, tables: Tables, world: World, command: LayIndices) -> Verdict:
    troops = Troops(world.unit(command.unit), world, tables)
    if troops.kind is None:
        raise Refused("Indices belong to one block of troops. Choose such a block.")
    arrow = None
    if command.target is not None:
        _check_aim(troops, Troops(world.unit(command.target), world, tables))
        after_march = command.to is not None and not command.rushes
        arrow = Arrow(**command.model_dump(include={"target", "minutes", "rate", "shot", "rushes"}))
        arrow = arrow.but(after_march=after_march)
    in_force = bool(arrow or command.to) or None
    events = recorded(troops, arrow=arrow and arrow.plain(), **{AIM: command.target, INDEXED: in_force})
    if command.to is None:
        events += [AttributesSet(unit=troops.id, attrs={ROUTE: None})] if ROUTE in troops.unit.attrs else []
    else:
        route = GiveRoute(unit=troops.id, points=(command.to,), pace=command.gait)
        events += on_their_way(tables, changed(world, events), give_route(rules, world, route)).events
    return Verdict(f"indices of {troops.name}", events)


def on_their_way(tables: Tables, world: World, routed: Verdict) -> Verdict:
    """Guns that have been given a route must first limber up, and troopers on foot must mount."""
    events = list(routed.events)
    for one in on_the_field(changed(world, events), tables):
        if one.arm == "artillery" and one.pace is not None and not one.record.limbered:
            events += delayed(one, tables["delay.limber"].value, limbered=True, limbers_away=None)
        elif one.record.dismounted and one.pace is not None:
            events += delayed(one, tables["delay.dismount"].value, dismounted=None)
    return Verdict(routed.label, events)


def _check_aim(firer: Troops, target: Troops) -> None:
    if not (firer.is_combatant and target.is_combatant and firer.unit.side != target.unit.side):
        raise Refused("An arrow points from infantry, cavalry or guns at such troops of the enemy's. Choose others.")


class StandingFire(Arguments):
    minutes: Positive = Field(5, le=MINUTES_A_DAY, title="For how many minutes")
    rate: Rate = Field("common", title="Rate of fire")
    shot: Shot | None = Field(None, title="Guns' shot")
    after_march: bool = Field(False, title="Once their route is done")
    rushes: bool = Field(False, title="While they go by rushes along their route")


def standing_fire(args: StandingFire, desk: Desk) -> Result:
    desk.summary = f"{args.rate.capitalize()} fire for {counted(args.minutes, 'minute')}"
    desk.note("Arrow", desk.summary, BY_THE_UMPIRE)
    return {"minutes": args.minutes}


def _laid(case: Case, args: StandingFire, result: Result, desk: Desk) -> list[WorldEvent]:
    firers, targets = named_parties(case, desk.tables)
    events: list[WorldEvent] = []
    for firer in firers:
        target = min(targets, key=firer.yards_to)
        _check_aim(firer, target)
        events += recorded(firer, arrow=Arrow(target=target.id, **dict(args)).plain(), **{AIM: target.id})
    return events


ARROW = Procedure("arrow", "Arrow: keep firing", StandingFire, standing_fire, effects=_laid, takes="both")
