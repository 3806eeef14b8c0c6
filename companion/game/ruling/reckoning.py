"""Running a procedure by itself, with no game: what `companion rule` does."""

from collections.abc import Callable, Mapping, Sequence
from typing import Any

from companion.errors import BadInput, Refused
from companion.game.ruleset import RuleSet
from companion.game.ruling.chances import chances
from companion.game.ruling.desk import Desk, Question, Unanswered
from companion.game.ruling.procedure import Procedure
from companion.game.values import Json, hint, parse

Die = Callable[[int], int]
"""The computer's throw of a die with so many sides."""

MOST_THROWS = 1000


def find_procedure(rules: RuleSet, name: str) -> Procedure[Any]:
    procedures = {procedure.name: procedure for procedure in rules.procedures}
    if name.lower() not in procedures:
        raise BadInput(f"{rules.info.title} has no procedure {name[:40]!r}; {hint(name, list(procedures))}")
    return procedures[name.lower()]


def check_faces(rules: RuleSet, faces: Sequence[int]) -> None:
    """For the faces that are left over. The desk checks the others against the die that was asked for."""
    if wrong := [face for face in faces if not 1 <= face <= rules.info.largest_die]:
        raise BadInput(f"No die of {rules.info.title} has the face {wrong[0]}. Give the faces as they were thrown.")


def never_decided() -> Refused:
    return Refused("No face of the die decides this ruling. Check the club's tables for a die that is all blanks.")


def _cannot_ask(question: Question) -> BadInput:
    if question.side is None:
        return BadInput(f"This ruling asks the umpire ({question.prompt}). Give his answer as an argument.")
    return BadInput(f"This ruling asks a player ({question.prompt}), so it can be made only in play.")


def reckon_chances(rules: RuleSet, name: str, given: Mapping[str, Json], dice: Sequence[int] = ()) -> dict[str, Json]:
    """The chances of a ruling that has had these faces so far."""
    procedure = find_procedure(rules, name)
    args = parse(procedure.arguments, dict(given), f"The ruling `{procedure.name}`")
    return chances(procedure, args, rules.tables, dice)


def reckon(
    rules: RuleSet, name: str, given: Mapping[str, Json], dice: Sequence[int] | None, die: Die
) -> dict[str, Json]:
    procedure = find_procedure(rules, name)
    args = parse(procedure.arguments, dict(given), f"The ruling `{procedure.name}`")
    faces = list(dice or ())
    for _ in range(MOST_THROWS):
        desk = Desk(rules.tables, faces)
        try:
            result = procedure.run(args, desk)
        except Unanswered as stop:
            question = stop.question
            if not question.dice:
                raise _cannot_ask(question) from None
            if dice is not None:
                raise BadInput(
                    f"Too few dice: {question.dice} more wanted ({question.prompt}). Add to the list."
                ) from None
            faces += question.thrown_by(die)
        else:
            check_faces(rules, faces[len(desk.thrown) :])
            working = [step.plain() for step in desk.working]
            return {"result": result, "working": working, "summary": desk.summary, "dice": desk.thrown}
    raise never_decided()
