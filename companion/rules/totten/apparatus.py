"""The Sounding Board, the teetotum, and the throw for the sealed envelopes."""

import math
from collections.abc import Sequence
from typing import Literal

from pydantic import Field

from companion.errors import BadInput
from companion.game.ruling.arguments import Arguments, Many, Positive
from companion.game.ruling.desk import Desk
from companion.game.ruling.procedure import Procedure
from companion.game.ruling.working import INVENTED, Result
from companion.rules.totten.book import ARTICLE, DERIVED, counted, exact, written
from companion.rules.totten.chances.odds import ENEMY, Side

MOST_TENFOLDS = 30
TEETOTUM_FACES = 12
ENVELOPES = ("left", "right")


class Sounding(Arguments):
    start: Positive = Field(title="Start at")
    factors: Many[Positive] = Field((), title="Factors", description="Each a number or a fraction, such as 2,7/8")


def sounding(args: Sounding, desk: Desk) -> Result:
    result = sound(args.start, args.factors, desk)
    if result is None:
        raise BadInput("Those factors turn the dial beyond all reading. Give fewer, or smaller ones.")
    desk.summary = f"The dial reads {result['value']:g}"
    return result


def sound(start: float, factors: Sequence[float], desk: Desk) -> Result | None:
    """Works a product on the dial, if it can show it."""
    a_tenfold = desk.tables["sounding.clicks-a-tenfold"].value
    first, *steps = (round(a_tenfold * math.log10(one)) for one in (start, *factors))
    if abs(pin := first + sum(steps)) > MOST_TENFOLDS * a_tenfold:
        return None
    value = float(f"{10 ** (pin / a_tenfold):.3g}")
    turns = [{"factor": written(exact(one)), "clicks": clicks} for one, clicks in zip(factors, steps, strict=True)]
    clicks = "".join(
        f"; × {one['factor']} is {counted(abs(n), 'click')} {'back' if n < 0 else 'on'}"
        for one, n in zip(turns, steps, strict=True)
    )
    figures = {"start": start, "start_pin": first, "turns": turns, "pin": pin, "value": value}
    desk.note("Sounding Board", f"{start:g} is pin {first}{clicks}; pin {pin} reads {value:g}", DERIVED, None, figures)
    return {"start_pin": first, "steps": steps, "pin": pin, "value": value}


class Teetotum(Arguments):
    twelfths: int | None = Field(None, ge=0, le=TEETOTUM_FACES, title="Chance of yes, in twelfths")
    question: str = Field("", max_length=200, title="Question")


def teetotum(args: Teetotum, desk: Desk) -> Result:
    if args.twelfths is not None:
        desk.note("Teetotum", f"yes on {args.twelfths} or less", INVENTED)
    face = desk.die(f"Spin the teetotum{args.question and ': '}{args.question}", TEETOTUM_FACES)
    desk.note("Face", f"{face} of {TEETOTUM_FACES}", ARTICLE)
    yes = None if args.twelfths is None else face <= args.twelfths
    desk.outcome = f"It shows {face}" if yes is None else "Yes" if yes else "No"
    desk.summary = f"{args.question} {desk.outcome}".strip()
    return {"face": face, "yes": yes}


class Envelopes(Arguments):
    first: str = Field("Commander A", min_length=1, max_length=100, title="First commander")
    second: str = Field("Commander B", min_length=1, max_length=100, title="Second commander")
    envelope: Literal["left", "right"] = Field(
        "left", title="Envelope that the higher die takes", description="Nobody knows yet what either holds."
    )


def envelopes(args: Envelopes, desk: Desk) -> Result:
    prompt = f"A die for each: {args.first}, then {args.second}"
    while len(set(faces := desk.dice(2, prompt, ordered=True))) == 1:
        desk.note("Dice", f"both throw {faces[0]}, so they throw again", INVENTED)
        desk.blank()
    chooser, other = (args.first, args.second) if faces[0] > faces[1] else (args.second, args.first)
    desk.note("Dice", f"{faces[0]} and {faces[1]}: {chooser} takes the {args.envelope} envelope unseen", ARTICLE)
    # The briefs are shuffled only now, so that not even the referee can steer the choice.
    red_in = ENVELOPES[desk.die("The referee shuffles the briefs: odd puts Red's on the left") % 2 == 0]
    desk.note("Shuffle", f"Red's brief is in the {red_in} envelope", INVENTED)
    side: Side = "red" if red_in == args.envelope else "blue"
    sides = (side, ENEMY[side]) if faces[0] > faces[1] else (ENEMY[side], side)
    desk.summary = f"{chooser} commands {side.title()}, and {other} {ENEMY[side].title()}"
    desk.outcome = f"{args.first} commands {sides[0].title()}"
    return {"chooser": "first" if faces[0] > faces[1] else "second", "first": sides[0], "second": sides[1]}


SOUNDING = Procedure("sounding", "Sounding Board", Sounding, sounding)
TEETOTUM = Procedure("teetotum", "Teetotum", Teetotum, teetotum)
SEALED_ENVELOPES = Procedure("envelopes", "Sealed envelopes", Envelopes, envelopes)
