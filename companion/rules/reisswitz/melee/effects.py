"""What a close combat does to the troops in it."""

from fractions import Fraction

from companion.game.ruling.desk import Desk
from companion.game.ruling.procedure import Case, Procedure
from companion.game.ruling.working import Result, number
from companion.game.truth.events import AttributesSet, WorldEvent
from companion.rules.free.marches.routes import halts
from companion.rules.reisswitz.aftermath.recovery import FATES, beaten, deserters
from companion.rules.reisswitz.casualties import suffer
from companion.rules.reisswitz.figures import EDITION_J, amount, exact
from companion.rules.reisswitz.melee.arguments import PARTIES, Melee, Party, enemy_of
from companion.rules.reisswitz.melee.fill import fill
from companion.rules.reisswitz.melee.force import Force, forces
from companion.rules.reisswitz.melee.outcome import loses_by_own_pieces
from companion.rules.reisswitz.melee.rule import melee
from companion.rules.reisswitz.record import Fate
from companion.rules.reisswitz.reports import loss_in_words, tell, told
from companion.rules.reisswitz.strength import cost_of_a_point
from companion.rules.reisswitz.troops import Troops

BEATEN: dict[Fate, str] = {
    "repulsed": "repulsed in close combat, and falling back in order",
    "defeated": "defeated in close combat, and running",
    "totally-defeated": "totally defeated in close combat, and scattered",
}
WON: dict[Party, str] = {"attacker": "the attack has succeeded", "defender": "an attack has been beaten off"}


def effects(case: Case, args: Melee, result: Result, desk: Desk) -> list[WorldEvent]:
    events = _consequences(case, args, result, desk)
    touched = (case.world.units[one.unit] for one in events if isinstance(one, AttributesSet) and one.unit)
    return [*events, *halts(case.world, [*case.units, *case.targets, *touched], desk)]


def _consequences(case: Case, args: Melee, result: Result, desk: Desk) -> list[WorldEvent]:
    sides = dict(zip(PARTIES, forces(case, desk.tables), strict=True))
    if retiring := result["retires"]:
        gone, stayed = sides[retiring].all, sides[enemy_of(retiring)].all
        return [*tell(gone, "falling back without a fight"), *tell(stayed, "the enemy gives way without a fight")]
    if result["winner"] is None:
        return [*tell(sides["attacker"].all, "the attack has not gone in")]
    if result["guns_taken"]:
        guns = [one for one in sides["defender"].all if one.arm == "artillery"]
        taken = [one.noted(taken_at=one.now) for one in guns if one.record.taken_at is None]
        return [*taken, *tell(guns, "the enemy has taken the guns"), *tell(sides["attacker"].all, "the guns are ours")]
    winner: Party = result["winner"]
    loser = enemy_of(winner)
    losers = [(one, _loser_points(one, args.arm(loser), result)) for one in sides[loser].fighters]
    victors = _victors(sides[winner], sides[loser], args, result)
    events = _losses(losers, loser, BEATEN[result["fate"]], result, desk)
    events += _losses(victors, winner, WON[winner], result, desk)
    events += [beaten(one, result["fate"]) for one in sides[loser].fighters]
    events += [one.noted(won_at=one.now) for one in sides[winner].fighters if one.arm == "infantry"]
    return events + _second_line(sides[loser], result, desk)


def _loser_points(troops: Troops, ruled_arm: str, result: Result) -> Fraction:
    """Troops of another arm than most of their side lose by their own figure."""
    if troops.arm in (ruled_arm, None, "artillery"):
        return exact(result["loser_points"]) * troops.blocks
    return amount(troops.tables[f"beaten.{troops.arm}.{result['fate']}"]) * troops.blocks


def _victors(winners: Force, losers: Force, args: Melee, result: Result) -> list[tuple[Troops, Fraction]]:
    """Each winner with his points."""
    own, others = (sum((one.blocks for one in force.fighters), Fraction(0)) for force in (winners, losers))
    if not own:
        return []
    each = exact(result["winner_points"]) * (1 if loses_by_own_pieces(args, result["winner"]) else others / own)
    if result["winner"] == "attacker" and result["waves_repulsed"]:
        repulse = amount(winners.all[0].tables["beaten.cavalry.repulsed"])
        each += repulse * result["waves_repulsed"] / args.waves
    return [(one, each * one.blocks) for one in winners.fighters]


def _losses(
    points: list[tuple[Troops, Fraction]], party: Party, news: str, result: Result, desk: Desk
) -> list[WorldEvent]:
    attacks = party == "attacker" or result["response"] == "counter-attacks"
    events, reports = [], []
    for troops, lost_points in points:
        loss = lost_points * cost_of_a_point(troops.target, desk.tables)
        loss += deserters(troops, "attacks" if attacks else "attacked", desk)
        events += suffer(troops, loss, desk)
        reports.append((troops, f"{news}, with {loss_in_words(loss, troops.full, desk.tables)}"))
    return [*events, *told(reports)]


def _second_line(losers: Force, result: Result, desk: Desk) -> list[WorldEvent]:
    """What the flight of the first line does to those behind it."""
    if not losers.all or losers.arm == "artillery" or not all(one.unit.place for one in losers.all):
        return []
    near, far = desk.tables[f"circumstance.second-line.{losers.arm}"].value
    if result["second_line_swept"]:
        swept = [one for paces, one in losers.behind() if paces < near]
        return [*(beaten(one, result["fate"]) for one in swept), *tell(swept, "swept away by the line in front")]
    overrun = [(paces, one) for paces, one in losers.behind() if paces <= far and result["fate"] == FATES[-1]]
    for paces, one in overrun:
        desk.note("Reserve", f"the rout runs through {one.name}, {number(paces)} paces behind", EDITION_J)
    return [one.noted(overrun_at=one.now) for _, one in overrun]


MELEE = Procedure("melee", "Close combat", Melee, melee, fill, effects, takes="both")
