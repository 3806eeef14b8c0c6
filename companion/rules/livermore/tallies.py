"""The Firing Board's Tally of Time and Tally of Losses, as the game would have them pegged."""

from typing import get_args

from companion.game.ruling.tables import Tables
from companion.game.truth.world import World, time_of_day
from companion.game.values import Json
from companion.rules.livermore.forces.record import Arm
from companion.rules.livermore.forces.troops import combatants

TRACKS = ("divisions", "brigades", "regiments", "battalions", "companies", "scores")
MINUTES_A_PEG = 20


def tally_of_time(world: World) -> dict[str, int]:
    hour, past = map(int, time_of_day(world.clock.minute).split(":"))
    return {"hour": hour % 12 or 12, "twenties": past - past % MINUTES_A_PEG, "minutes": past % MINUTES_A_PEG}


def tally_of_losses(world: World, tables: Tables) -> list[dict[str, Json]]:
    troops = combatants(world.units.values(), world, tables)
    rows = []
    for side in dict.fromkeys(one.unit.side for one in troops):
        for arm in get_args(Arm):
            lost = round(sum(one.record.lost for one in troops if (one.unit.side, one.arm) == (side, arm)), 3)
            rows.append({"side": side, "arm": arm, "lost": lost, "pegs": _pegs(lost, tables)})
    return rows


def _pegs(lost: float, tables: Tables) -> dict[str, int]:
    pegs = {}
    for track in TRACKS:
        count, lost = divmod(lost, tables[f"tally.{track}"].value)
        pegs[track] = int(count)
    return pegs | {"men": int(lost)}
