"""The loss record: points turned into men, the piece for a loss, and the umpire's corrections."""

from collections.abc import Mapping
from typing import Literal

from pydantic import Field

from companion.errors import BadInput
from companion.game.ruling.arguments import MORE, Amount, Arguments
from companion.game.ruling.desk import Desk
from companion.game.ruling.procedure import Case, Procedure
from companion.game.ruling.working import BY_THE_UMPIRE, Result, number
from companion.game.truth.events import WorldEvent
from companion.game.values import Json
from companion.rules.reisswitz import options
from companion.rules.reisswitz.casualties import later, settle, shared, suffer
from companion.rules.reisswitz.figures import ARTICLE, exact, plain, spaced
from companion.rules.reisswitz.options import Options
from companion.rules.reisswitz.record import Fate
from companion.rules.reisswitz.reports import loss_in_words, told
from companion.rules.reisswitz.strength import Block, Target, losses, men_or_guns, piece_for
from companion.rules.reisswitz.troops import Troops, combatants, troops_of


def _chosen(case: Case, desk: Desk) -> list[Troops]:
    return combatants(troops_of(case.targets or case.units, case.world, desk.tables))


class Losses(Arguments):
    points: Amount = Field(title="Points lost")
    target: Target = Field(title="By")


def _losses(args: Losses, desk: Desk) -> Result:
    return losses(exact(args.points), args.target, desk)


def _fill_losses(case: Case, given: Mapping[str, Json], desk: Desk) -> dict[str, Json]:
    for first in _chosen(case, desk):
        desk.note("Target", f"{first.name}: {spaced(first.target)}", ARTICLE, argument="target")
        return {"target": first.target}
    return {}


def _inflict(case: Case, args: Losses, result: Result, desk: Desk) -> list[WorldEvent]:
    shares = shared(exact(args.points), args.target, _chosen(case, desk))
    events = [event for one, loss in shares for event in suffer(one, loss, desk)]
    return [*events, *told((one, loss_in_words(loss, one.full, desk.tables)) for one, loss in shares if loss)]


class Strength(Arguments):
    unit: Block = Field(title="Unit")
    lost: Amount = Field(title="Men lost (of a half-battery, guns)")
    options: Options = ()


def strength(args: Strength, desk: Desk) -> Result:
    piece, limit = piece_for(args.unit, exact(args.lost), args.options, desk.tables)
    target: Target = "artillery" if args.unit == "half-battery" else "three-ranks"
    verdict = (
        "is removed" if piece == "removed" else "keeps its block" if piece == "full" else f"takes the {piece} piece"
    )
    desk.summary = f"With {men_or_guns(args.lost, target)} lost, the {args.unit} {verdict}"
    desk.note("Piece", f"{desk.summary} (the limit is {number(limit.value)})", limit)
    if args.unit != "half-battalion" or piece == "removed":
        return {"piece": piece, "frontage": None}
    frontage = desk.tables[f"frontage.{piece}"]
    desk.note("Frontage", f"{number(frontage.value)} paces", frontage)
    return {"piece": piece, "frontage": frontage.value}


def _fill_strength(case: Case, given: Mapping[str, Json], desk: Desk) -> dict[str, Json]:
    for one in _chosen(case, desk):
        if one.block:
            return {
                "unit": one.block,
                "lost": plain(one.lost / one.blocks),
                "options": options.chosen(case.world.ground),
            }
    return {}


class Correction(Arguments):
    """What is left empty stays as it is."""

    lost: Amount | None = Field(None, title="Men lost in all")
    guns_lost: Amount | None = Field(None, title="Guns lost in all")
    state: Literal["steady"] | Fate | None = Field(None, title="State", description="A beating counts from this move.")
    ranks: int | None = Field(None, ge=2, le=3, title="Ranks", json_schema_extra=MORE)
    trot_minutes: Amount | None = Field(None, title="Minutes at the trot", json_schema_extra=MORE)


def correct(args: Correction, desk: Desk) -> Result:
    changes = args.model_dump(exclude_none=True)
    if not changes:
        raise BadInput("There is nothing to correct. Give the losses or the state.")
    said = (f"{key.replace('_', ' ')} {spaced(new) if key == 'state' else number(new)}" for key, new in changes.items())
    desk.summary = f"Corrected: {', '.join(said)}"
    desk.note("Record", desk.summary, BY_THE_UMPIRE)
    return args.model_dump()


def _rewrite(case: Case, args: Correction, result: Result, desk: Desk) -> list[WorldEvent]:
    """Corrected losses show on the map at once. Nobody is sent a report."""
    events: list[WorldEvent] = []
    for one in _chosen(case, desk):
        changes = args.model_dump(exclude_none=True, exclude={"state"})
        if args.state == "steady":
            changes |= dict.fromkeys(("beaten", "beaten_at", "retires_at", "taken_at", "silent_until"))
        elif args.state:
            changes |= {"beaten": args.state, "beaten_at": one.now}
        events.append(one.noted(**changes))
        if args.lost is not None or args.guns_lost is not None:
            events += settle(later(one, events))
    return events


LOSSES = Procedure("losses", "Inflict losses", Losses, _losses, _fill_losses, _inflict, takes="unit")
STRENGTH = Procedure("strength", "Piece for a loss", Strength, strength, _fill_strength)
CORRECT = Procedure("correct", "Correct the record", Correction, correct, effects=_rewrite, takes="unit")
