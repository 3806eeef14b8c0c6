"""Which die is thrown, and for whom.

The dice stand on a ladder, V IV III II I II III IV V. A rung is counted from Die I, upward in the attacker's favour.
"""

from fractions import Fraction

from companion.game.ruling.desk import Desk
from companion.game.ruling.tables import Figure
from companion.game.ruling.working import INVENTED, Provenance, number
from companion.rules.reisswitz.dice import DICE
from companion.rules.reisswitz.figures import amount, counted, exact, spaced, written
from companion.rules.reisswitz.melee.arguments import Melee, Party
from companion.rules.reisswitz.melee.steps import has_second_line

TOP = len(DICE) - 1
OVERWHELMING = TOP + 1
"""Off the ladder: there is no fight."""


def die_on(rung: int) -> str:
    return DICE[abs(rung)]


def favoured_on(rung: int) -> Party | None:
    return None if rung == 0 else "attacker" if rung > 0 else "defender"


def in_words(rung: int) -> str:
    return f"Die {die_on(rung)}" + (f" for the {favoured_on(rung)}" if rung else "")


def first_rung(args: Melee, desk: Desk) -> int:
    """The rung that the strengths give, before any step."""
    attacker, defender = _with_flank(args, desk), exact(args.defender)
    if args.arm("defender") == "artillery":
        return _against_guns(attacker / defender, args, desk)
    if not args.horse_against_foot:
        return _by_difference(attacker, defender, args, desk)
    if args.arm("attacker") == "cavalry":
        brigade = args.formation == "column" and defender >= exact(desk.tables["charge.mass"].value["battalions"])
        return _charge(attacker / defender, "mass" if brigade else args.formation, -1, desk)
    return _charge(defender / attacker, "column", 1, desk)


def _with_flank(args: Melee, desk: Desk) -> Fraction:
    strength, counts = exact(args.attacker), desk.tables["circumstance.flank-counts"]
    if not args.flanking:
        return strength
    if args.arm("defender") == "cavalry" and has_second_line(args, "defender", desk.tables):
        desk.note("Flank", "guarded by the second line", desk.tables["circumstance.second-line.cavalry"])
        return strength
    strength += exact(args.flanking) * (amount(counts) - 1)
    text = f"{number(args.flanking)} in flank or rear × {number(counts.value)}: {written(strength)} in all"
    desk.note("Flank", text, counts)
    return strength


def _by_difference(attacker: Fraction, defender: Fraction, args: Melee, desk: Desk) -> int:
    difference = abs(attacker - defender) / min(attacker, defender)
    limits = [desk.tables[f"difference.{die}"] for die in DICE]
    if "two-to-one-die-iii" in args.options:
        limits[DICE.index("III")] = desk.tables["difference.two-to-one"]
    if "stand-to-three-to-one" in args.options:
        limits[TOP] = desk.tables["difference.three-to-one"]
    size = 0
    if difference >= amount(limits[0]):
        size = next((n for n in range(1, len(DICE)) if difference <= amount(limits[n])), OVERWHELMING)
    rung = size if attacker >= defender else -size
    text = f"{written(attacker)} against {written(defender)} differ by {written(difference)} of the weaker"
    desk.note("Strength", f"{text}: {'too much to fight' if size > TOP else in_words(rung)}", limits[min(size, TOP)])
    return rung


def _charge(squadrons_a_battalion: Fraction, formation: str, toward_infantry: int, desk: Desk) -> int:
    figure = desk.tables[f"charge.{'column' if formation == 'square' else formation}"]
    table = figure.value
    squadrons = squadrons_a_battalion * exact(table["battalions"])
    rows = zip(table["squadrons"], table["dice"], strict=True)
    rung = toward_infantry * _size(next((die for least, die in rows if squadrons >= exact(least)), table["dice"][-1]))
    text = f"{counted(squadrons, 'squadron')} to {counted(table['battalions'], 'battalion')} in {formation}"
    by: Provenance = figure if toward_infantry < 0 else INVENTED  # The book has no infantry attack on cavalry.
    desk.note("Strength", f"{text}: {in_words(rung)}", by)
    return rung


def _against_guns(strength_a_battery: Fraction, args: Melee, desk: Desk) -> int:
    hindrances = [name for name in ("narrow-front", "flanking-fire") if name in args.defender_with]
    if hindrances:
        figure = desk.tables[f"battery.{hindrances[0] if len(hindrances) == 1 else 'both'}"]
        return _noted(-_size(figure.value), spaced(" and ".join(hindrances)), figure, desk)
    enough = desk.tables[f"battery.falls-to-{'squadrons' if args.arm('attacker') == 'cavalry' else 'battalions'}"]
    if strength_a_battery >= amount(enough):
        desk.note("Strength", "enough to take guns that stand alone in open ground", enough)
        return OVERWHELMING
    few = "half-as-many" if 2 * strength_a_battery >= amount(enough) else "fewer"
    figure = desk.tables[f"battery.{few}"]
    share = f"{written(strength_a_battery / amount(enough))} of the strength that takes guns outright"
    return _noted(_size(figure.value), share, figure, desk)


def _noted(rung: int, reason: str, figure: Figure, desk: Desk) -> int:
    desk.note("Strength", f"{reason}: {in_words(rung)}", figure)
    return rung


def _size(die_number: float) -> int:
    return min(int(die_number) - 1, TOP)
