"""What Table T does to the troops in a hand-to-hand fight."""

from collections.abc import Mapping, Sequence

from companion.game.field.bodies import in_short
from companion.game.ruling.desk import Desk
from companion.game.ruling.procedure import Case, Procedure
from companion.game.ruling.working import Result
from companion.game.truth.events import AttributesSet, WorldEvent
from companion.game.truth.world import time_of_day
from companion.game.values import Json
from companion.rules.free.marches.routes import halts
from companion.rules.totten.chances.odds import ENEMY, SIDES, Side, storable
from companion.rules.totten.combat.engagement import Engaged, chances, engaged, ids_of, under_way
from companion.rules.totten.combat.melee import Melee, consequence, melee
from companion.rules.totten.combat.pursuit import row_for
from companion.rules.totten.forces.casualties import Changes, tell, turned
from companion.rules.totten.forces.looks import losses_in_words
from companion.rules.totten.forces.morale import RUNNING
from companion.rules.totten.forces.record import Fight, Flight
from companion.rules.totten.forces.troops import Troops, turn_minutes

COMBATS = "combats"
"""Attribute of the game: the lines of Table U."""


def measure(case: Case, given: Mapping[str, Json], desk: Desk) -> dict[str, Json]:
    sides = engaged(case, desk.tables)
    fight = under_way(sides)
    goes_on = fight and (fight.engaged, fight.turn, fight.ends) == (ids_of(sides), case.world.clock.turn, False)
    return chances(case, given, desk) | {
        "in_turn": True,
        "attacker": case.units[0].side,
        "ends": not goes_on,
        "rounded": "ratios" not in given,
        "minutes": turn_minutes(case.world, desk.tables),
        **{f"{side}_men": sum(one.left for one in troops) for side, troops in sides.items()},
    }


def aftermath(case: Case, args: Melee, result: Result, desk: Desk) -> list[WorldEvent]:
    world, sides, changes = case.world, engaged(case, desk.tables), Changes(case.world, desk.tables)
    everyone, winner = [one for troops in sides.values() for one in troops], result["winner"]
    changes.add(*halts(world, (one.unit for one in everyone), desk))
    fight = Fight(engaged=ids_of(sides), attacker=args.attacker, odds=storable(result["odds"]), turn=world.clock.turn)
    for one in everyone:
        state: dict[str, Json] = {"fought_at": world.clock.minute} if winner else {}
        tired = "tired" if one.record.fatigue == "fresh" else one.record.fatigue
        changes.add(one.noted(fight=None if winner else fight, fatigue=tired, rested=None, task=None, **state))
    for side in SIDES:
        changes.suffer(sides[side], result[f"{side}_lost"] or 0, desk)
    if winner:
        _decided(sides, winner, result["excess"], changes, desk)
        names: dict[str, str] = {side: in_short(world, (one.unit for one in troops)) for side, troops in sides.items()}
        line = {"time": time_of_day(world.clock.minute), **names, "odds": fight.odds, "winner": winner}
        changes.add(AttributesSet(unit=None, attrs={COMBATS: [*world.attrs.get(COMBATS, ()), line]}))
    return [*changes.events, *(one for side in SIDES for one in _report(side, sides[side], result, changes, desk))]


def _decided(sides: Engaged, winner: Side, excess: int, changes: Changes, desk: Desk) -> None:
    now, beaten = changes.world.clock.minute, sides[ENEMY[winner]]
    for side, party in ((winner, "victor"), (ENEMY[winner], "beaten")):
        changes.shake(sides[side], consequence(side, winner, excess, desk.tables)["morale"])
        bars = desk.tables["melee.no-attack-minutes"].value[party]
        if minutes := bars[min(excess, len(bars)) - 1]:
            changes.add(
                *(one.noted(no_attack_until=max(now + minutes, one.record.no_attack_until or 0)) for one in sides[side])
            )
    runs = consequence(ENEMY[winner], winner, excess, desk.tables)["morale"] == RUNNING
    until = now + row_for(excess, desk.tables)["minutes"]
    flight = Flight(excess=excess, until=until, victors=tuple(one.id for one in sides[winner])) if runs else None
    for one in changes.standing(beaten):
        changes.add(one.noted(flight=flight), *turned(one, face_down=True))
    changes.drive_back(beaten, sides[winner], "routs" if runs else "falls back", desk)


def _report(side: Side, troops: Sequence[Troops], result: Result, changes: Changes, desk: Desk) -> Sequence[WorldEvent]:
    men = sum(one.left for one in troops)
    losses = losses_in_words(men - sum(changes.now(one).left for one in troops), men, desk.tables)
    if any(one.unit.place for one in troops) and not changes.standing(troops):
        return tell(troops, f"no longer fit to fight, after {losses} hand to hand")
    if not (winner := result["winner"]):
        return tell(troops, f"still fighting hand to hand, with {losses}")
    does = consequence(side, winner, result["excess"], desk.tables)["does"]
    return tell(troops, f"{'victorious' if side == winner else 'beaten'} hand to hand, with {losses}. The force {does}")


MELEE = Procedure("melee", "Close combat", Melee, melee, measure, aftermath, takes="both")
