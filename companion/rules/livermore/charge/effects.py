"""What a charge does at once. Its losses, the rout and the pursuit are rulings of their own."""

from companion.game.ruling.desk import Desk
from companion.game.ruling.procedure import Case, Procedure
from companion.game.ruling.working import Result
from companion.game.truth.events import WorldEvent
from companion.rules.free.marches.routes import halts
from companion.rules.livermore.charge.fights import Fight, fights, kept
from companion.rules.livermore.charge.fill import fill, parties
from companion.rules.livermore.charge.rule import Charge, charge
from companion.rules.livermore.forces.casualties import fall_back, put_out
from companion.rules.livermore.forces.position import stands_in
from companion.rules.livermore.forces.troops import Troops
from companion.rules.livermore.forces.words import counted, tell
from companion.rules.livermore.movement.delays import delayed


def effects(case: Case, args: Charge, result: Result, desk: Desk) -> list[WorldEvent]:
    attackers, defenders = parties(case, desk.tables, args.alone)
    winner, minutes = result["winner"], result["minutes"] or 0
    if winner is None:
        return [*tell(attackers, "has ridden over lying skirmishers"), *tell(defenders, "ridden over, unharmed")]
    events = halts(case.world, [one.unit for one in (*attackers, *defenders)], desk)
    if winner == "draw":
        return _drawn(attackers, defenders, events, desk)
    victors, beaten = (attackers, defenders) if winner == "attacker" else (defenders, attackers)
    least = minutes + desk.tables["rout.least-minutes"].value
    for one in beaten:
        events += put_out(one.after(events), least, least)
    rally = desk.tables["delay.village"]
    captured = winner == "attacker" and any(one.unit.place and stands_in(one, "village") for one in beaten)
    if captured:
        desk.note("Village", f"the victors need {counted(rally.value, 'minute')} to rally", rally)
    for one in victors:
        events += delayed(one.after(events), minutes + rally.value * captured)
    fight = Fight(victors=tuple(one.id for one in victors), beaten=tuple(one.id for one in beaten), minutes=minutes)
    events.append(kept([*fights(case.world), fight]))
    return [*events, *tell(victors, "has won a hand-to-hand fight"), *tell(beaten, "beaten in a hand-to-hand fight")]


def _drawn(attackers: list[Troops], defenders: list[Troops], events: list[WorldEvent], desk: Desk) -> list[WorldEvent]:
    out = desk.tables["charge.draw-minutes"]
    desk.note("Draw", f"both sides are out of action for {counted(out.value, 'minute')}", out)
    for party, enemies in ((attackers, defenders), (defenders, attackers)):
        for one in party:
            events += put_out(one.after(events), out.value, out.value)
        events += fall_back([one for one in party if one.is_mounted] or party, [e.unit for e in enemies], events, desk)
    return [*events, *tell([*attackers, *defenders], "has drawn off from an undecided fight")]


CHARGE = Procedure("charge", "Charge", Charge, charge, fill, effects, "both")
