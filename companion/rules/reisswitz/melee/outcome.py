"""The beaten side's fate, and what the fight costs both."""

from fractions import Fraction

from companion.game.ruling.desk import Desk
from companion.game.ruling.working import Result
from companion.rules.reisswitz.aftermath.recovery import note_recovery, worse
from companion.rules.reisswitz.figures import EDITION_J, amount, counted, plain, spaced, written
from companion.rules.reisswitz.melee.arguments import Melee, Party, enemy_of
from companion.rules.reisswitz.melee.steps import has_second_line
from companion.rules.reisswitz.record import Fate

PIECES = {"infantry": "half-battalion", "cavalry": "squadron"}


def changed_fate(args: Melee, loser: Party, fate: Fate, desk: Desk) -> Fate:
    """The fate on the face, as the circumstances change it."""

    def change(new: Fate, reason: str) -> Fate:
        if new != fate:
            desk.note("Fate", f"{reason}: {spaced(new)}, not {spaced(fate)}", EDITION_J)
        return new

    arm = args.arm(loser)
    if args.horse_against_foot and arm == "infantry":
        return change("totally-defeated", "infantry beaten by cavalry")
    if args.horse_against_foot and loser == "attacker" and args.formation != "line":
        fate = change("repulsed", f"cavalry that fails against a {args.formation}")
    if args.foot_against_line and loser == "attacker" and "masses" in args.conditions:
        fate = change(worse(fate), "masses beaten by a line")
    elif args.foot_against_line and fate == "repulsed":
        fate = change("defeated", "in an attack of infantry on a line")
    beaten_before = arm == "cavalry" and loser == "defender" and "renewed" in args.conditions
    if has_second_line(args, loser, desk.tables) and not beaten_before:
        fate = change("repulsed", "with a second line behind it")
    return fate


def outcome(args: Melee, loser: Party, fate: Fate, desk: Desk, misprinted: bool = False) -> Result:
    winner, arm = enemy_of(loser), args.arm(loser)
    if arm == "artillery":
        desk.summary = "The guns are taken"
        desk.note("Result", desk.summary, EDITION_J)
        return {"winner": winner, "guns_taken": True}
    beaten = desk.tables[f"beaten.{arm}.{fate}"]
    if misprinted and (arm, fate) == ("cavalry", "totally-defeated"):
        beaten = desk.tables["beaten.cavalry.die-i-face-5"]
    points = amount(beaten)
    desk.summary = f"The {loser} is {spaced(fate)}"
    desk.note("Result", f"{desk.summary}, and loses {counted(points, 'point')} for each {PIECES[arm]}", beaten)
    winner_points = _winner_points(args, winner, fate, points, desk)
    if winner == "attacker" and "pressing-on" in args.conditions:
        share = desk.tables["winner.pressing-on"]
        points *= amount(share)
        desk.note(
            "Result", f"the attacker has not halted: × {written(amount(share))}, {counted(points, 'point')}", share
        )
    return {
        "winner": winner,
        "fate": fate,
        "loser_points": plain(points),
        "winner_points": plain(winner_points),
        "guns_taken": False if args.arm(winner) == "artillery" else None,
        "second_line_swept": _swept(args, loser, desk),
        **note_recovery(fate, args.options, desk),
    }


def loses_by_own_pieces(args: Melee, winner: Party) -> bool:
    """Whether the winner's points are for each of his own half-battalions, and not for each beaten piece."""
    return "winner-loses-by-arm" in args.options and args.arm(winner) == "infantry"


def _winner_points(args: Melee, winner: Party, fate: Fate, loser_points: Fraction, desk: Desk) -> Fraction:
    if loses_by_own_pieces(args, winner):
        figure = desk.tables[f"winner.by-arm.{'attacking' if winner == 'attacker' else 'defending'}-infantry"]
        desk.note("Winner", f"loses {counted(figure.value, 'point')} for each of his own half-battalions", figure)
        return amount(figure)
    by_arm = "winner-loses-by-arm" in args.options and args.arm(winner) == "cavalry"
    share = desk.tables["winner.by-arm.cavalry" if by_arm else f"winner.{fate}"]
    points = loser_points * amount(share)
    desk.note(
        "Winner", f"loses {written(amount(share))} as much: {counted(points, 'point')} for each beaten piece", share
    )
    return points


def _swept(args: Melee, loser: Party, desk: Desk) -> bool | None:
    paces, distance = args.line_behind(loser), desk.tables["circumstance.second-line.cavalry"]
    if paces is None or args.arm(loser) != "cavalry":
        return None
    if paces < distance.value[0]:
        desk.note("Second line", "too near, and swept away with the first", distance)
    return bool(paces < distance.value[0])
