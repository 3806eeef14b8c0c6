"""The circumstances that move the die, a step at a time."""

from collections.abc import Iterator

from companion.game.ruling.desk import Desk
from companion.game.ruling.tables import Tables
from companion.game.ruling.working import BY_THE_UMPIRE, Provenance
from companion.rules.reisswitz.figures import counted, spaced
from companion.rules.reisswitz.melee.arguments import PARTIES, Melee, Party, enemy_of
from companion.rules.reisswitz.melee.defences import of_slope, stronger
from companion.rules.reisswitz.position import Defences


def steps(args: Melee, desk: Desk) -> int:
    """Toward the attacker, in all."""
    total = 0
    for reason, count, by in _steps(args, desk.tables):
        desk.note("Step", f"{reason}: {counted(abs(count), 'step')} to the {PARTIES[count < 0]}", by)
        total += count
    return total


def defences_held(args: Melee, tables: Tables) -> Defences:
    """Troops who counter-attack leave theirs behind."""
    return "none" if args.response == "counter-attacks" else stronger(args.defences, of_slope(args.slope, tables))


def has_second_line(args: Melee, party: Party, tables: Tables) -> bool:
    """Whether it has one at the distance that helps."""
    paces, arm = args.line_behind(party), args.arm(party)
    if paces is None or arm == "artillery":
        return False
    near, far = tables[f"circumstance.second-line.{arm}"].value
    return bool(near <= paces <= far)


def _steps(args: Melee, tables: Tables) -> Iterator[tuple[str, int, Provenance]]:
    for party, name in _circumstances(args, tables):
        helps = f"steps.for.{name}" in tables
        if figure := tables.get(f"steps.{'for' if helps else 'against'}.{name}"):
            sign = 1 if helps == (party == "attacker") else -1
            yield f"{party}, {spaced(name)}", sign * int(figure.value), figure
    if (defences := defences_held(args, tables)) != "none":
        figure = tables[f"steps.against.{defences}"]
        yield f"{defences} defences", -int(figure.value), figure
    if args.shift:
        yield "the umpire's shift", args.shift, BY_THE_UMPIRE


def _circumstances(args: Melee, tables: Tables) -> Iterator[tuple[Party, str]]:
    for name in dict.fromkeys(args.conditions):
        if name != "masses" or args.foot_against_line:
            yield "attacker", name
    for other in dict.fromkeys(args.defender_with):
        yield "defender", other
    if args.arm("attacker") == "cavalry" and -args.slope > tables["circumstance.downhill-degrees"].value:
        yield "attacker", "downhill"
    for party in PARTIES:
        single_enemy = not has_second_line(args, enemy_of(party), tables)
        if args.arm(party) == "infantry" and has_second_line(args, party, tables) and single_enemy:
            yield party, "second-line"
