"""A free ruling: the umpire sets the odds, throws one die or none, and says what comes of it."""

import re
from collections.abc import Mapping
from fractions import Fraction
from functools import partial
from typing import Annotated

from pydantic import AfterValidator, Field

from companion.errors import BadInput
from companion.game.field.bodies import in_short
from companion.game.ruling.arguments import HIDDEN, Arguments
from companion.game.ruling.desk import Desk
from companion.game.ruling.procedure import Case, Procedure
from companion.game.ruling.working import BY_THE_UMPIRE, Result, number
from companion.game.truth.events import WorldEvent
from companion.game.values import Json
from companion.rules.free.fights.consequences import Consequences, parties, result_of
from companion.rules.free.fights.ledger import Ledger
from companion.rules.free.fights.outcome import PACES, Distance, Party, in_words, read_outcomes

SIDES = 6
CONDUCTS = ("holds", "falls back", "routs")


def _odds(written: str) -> str:
    terms = re.fullmatch(r"\s*(\d{1,6})\s*(?::|-|to)\s*(\d{1,6})\s*", written, re.ASCII)
    if not terms or not int(terms[1]) or not int(terms[2]):
        raise ValueError("write the odds as two whole numbers above zero, such as 3:2")
    return f"{int(terms[1])}:{int(terms[2])}"


class FreeRuling(Arguments):
    odds: Annotated[str, AfterValidator(_odds)] | None = Field(
        None, title="Odds", description="Attacker to defender, such as 2:1. With none, no die is thrown."
    )
    outcome: str | None = Field(
        None,
        title="Outcome",
        max_length=200,
        description="In words, such as routs, with any loss in men or steps. Left out, it is asked after the throw.",
    )
    opposed: bool = Field(True, title="Both parties are named", json_schema_extra=HIDDEN)


def free_ruling(args: FreeRuling, desk: Desk, distance: Distance = PACES) -> Result:
    winner, prompt, likely = _throw(args.odds, args.opposed, desk) if args.odds else (None, "What comes of it?", None)
    options = [f"{party} {one}" for party in ("defender", "attacker") for one in CONDUCTS] if args.opposed else CONDUCTS
    said = args.outcome or desk.own_words(prompt, sorted(options, key=lambda one: one != likely))
    outcomes = read_outcomes(said)
    if not (words := in_words(outcomes, distance)):
        raise BadInput(
            f"{said[:60]!r} is no outcome. Write holds, falls back, routs, rallies or is destroyed, "
            "or a loss such as 20 men or 1 step."
        )
    desk.summary = words.capitalize()
    desk.note("Outcome", words, BY_THE_UMPIRE)
    return {"favoured": winner, **result_of(outcomes)}


def _throw(odds: str, opposed: bool, desk: Desk) -> tuple[Party, str, str]:
    """Whom the die favours, that in words, and the outcome that it suggests."""
    own, other = map(int, odds.split(":"))
    exact = Fraction(own * SIDES, own + other)
    faces = min(max(round(exact), 1), SIDES - 1)
    least, rout = SIDES + 1 - faces, desk.tables["free.rout-margin"]
    nearest = "" if faces == exact else ", the nearest that one die gives"
    needs = f"At {odds} {'the attacker needs' if opposed else 'they need'} {least} or more"
    desk.note("Odds", needs + nearest, BY_THE_UMPIRE)
    face = desk.die(needs)
    winner: Party = "attacker" if face >= least else "defender"
    margin = face - least + 1 if face >= least else least - face
    verdict = f"favours the {winner}" if opposed else "succeeds" if face >= least else "fails"
    text = f"A {face} at {odds} {verdict}, by {margin}"
    desk.note("Die", text, rout)
    beaten = "routs" if margin >= rout.value else "falls back"
    if not opposed:
        return winner, text, "holds" if face >= least else beaten
    return winner, text, f"{'defender' if face >= least else 'attacker'} {beaten}"


def _count(ledger: type[Ledger], case: Case, given: Mapping[str, Json], desk: Desk) -> dict[str, Json]:
    """The numbers, as a help in setting the odds."""
    record = ledger(case.world, desk.tables)
    own, other = (sum(map(record.left, record.fighters(party))) for party in (case.units, case.targets))
    if own and other:
        ratio = f"{number(round(own / other, 1))}:1" if own >= other else f"1:{number(round(other / own, 1))}"
        desk.note("Numbers", f"about {ratio}", BY_THE_UMPIRE.but(source="the troops' record", caveat=None))
    return {} if case.units and case.targets else {"opposed": False}


def _effects(then: Consequences, case: Case, args: FreeRuling, result: Result, desk: Desk) -> list[WorldEvent]:
    named = ((troops, outcome) for troops, _, outcome in parties(case, result) if outcome.words)
    said = (f"{in_short(case.world, troops)} {one.words_in(case.world.ground.distance)}" for troops, one in named)
    desk.summary = "; ".join(said) or desk.summary
    return then.effects(case, args, result, desk)


def procedure(ledger: type[Ledger], distance: Distance = PACES) -> Procedure[FreeRuling]:
    then = Consequences(ledger)
    return Procedure(
        "free",
        "Free ruling",
        FreeRuling,
        partial(free_ruling, distance=distance),
        partial(_count, ledger),
        partial(_effects, then),
        "both",
        then.reports,
    )
