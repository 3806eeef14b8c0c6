"""How long beaten troops need to rally."""

from collections.abc import Mapping, Sequence

from pydantic import Field

from companion.errors import Refused
from companion.game.field.bodies import middle
from companion.game.field.units import Unit
from companion.game.ruling.arguments import Arguments
from companion.game.ruling.desk import Desk
from companion.game.ruling.procedure import Case, Procedure
from companion.game.ruling.working import Result
from companion.game.truth.events import WorldEvent
from companion.game.values import Json
from companion.rules.livermore.charge.fights import fight_of, ruled
from companion.rules.livermore.charge.melee import main_arm
from companion.rules.livermore.forces.casualties import fall_back, put_out
from companion.rules.livermore.forces.position import off_the_front_deg
from companion.rules.livermore.forces.troops import Troops, combatants, on_the_field
from companion.rules.livermore.forces.words import counted, names, tell

REARWARD_DEG = 120


class Rout(Arguments):
    friends: bool = Field(False, title="Friends of half their strength stand behind them")


def rout(args: Rout, desk: Desk) -> Result:
    pips = desk.die("Throw the large die for the time to rally")
    by = desk.tables["rout.behind-friends" if args.friends else "rout.minutes-a-pip"]
    minutes = by.value[pips - 1] if args.friends else by.value * pips
    desk.summary = f"The beaten rally in {counted(minutes, 'minute')}"
    desk.amount = minutes, "minutes"
    desk.note("Rally", f"a {pips}{', behind friends' * args.friends}: {counted(minutes, 'minute')}", by)
    return {"rally_minutes": minutes}


def _beaten(case: Case, desk: Desk) -> list[Troops]:
    if beaten := [one for one in combatants(case.units, case.world, desk.tables) if one.unit.place]:
        return beaten
    raise Refused("Only troops on the map can be routed. Choose some.")


def _victors(case: Case) -> list[Unit]:
    fight = fight_of(case.world, case.units, "rout", case.targets)
    known = [case.world.units[one] for one in fight.victors if one in case.world.units] if fight else []
    return [one for one in case.targets or known if one.place]


def _friends_behind(beaten: Sequence[Troops], victors: Sequence[Unit]) -> list[Troops]:
    first, here = beaten[0], middle([one.unit for one in beaten])
    facing = here.but(facing_deg=here.bearing_deg(middle(victors))) if victors else here
    near, far = first.tables[f"rout.{main_arm(beaten)}-yards"].value
    side = (one for one in on_the_field(first.world, first.tables) if one.unit.side == first.unit.side)
    behind = (one for one in side if one.can_fight and off_the_front_deg(facing, one.unit.position) >= REARWARD_DEG)
    return [one for one in behind if near <= min(map(one.yards_to, beaten)) <= far]


def _fill(case: Case, given: Mapping[str, Json], desk: Desk) -> dict[str, Json]:
    beaten, share = _beaten(case, desk), desk.tables["rout.friends"]
    friends = _friends_behind(beaten, _victors(case))
    enough = bool(friends) and sum(one.strength for one in friends) >= share.value * sum(one.men for one in beaten)
    desk.note("Friends", names(friends) if enough else "too few stand behind them", share, "friends")
    return {"friends": enough}


def _effects(case: Case, args: Rout, result: Result, desk: Desk) -> list[WorldEvent]:
    beaten, events = _beaten(case, desk), ruled(case.world, case.units, "rout", case.targets)
    fight = fight_of(case.world, case.units, "rout", case.targets)
    minutes = result["rally_minutes"] + (fight.minutes if fight else 0)
    for one in beaten:
        events += put_out(one.after(events), minutes, minutes)
    events += fall_back(beaten, _victors(case), events, desk, routed=not args.friends)
    return [*events, *tell(beaten, "rallying behind its supports" if args.friends else "routed")]


ROUT = Procedure("rout", "Rout", Rout, rout, _fill, _effects, "unit")
