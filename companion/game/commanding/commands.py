"""The commands that every game has, and the reading of any command from JSON."""

from collections.abc import Sequence
from typing import Annotated, Literal

from pydantic import Field, StrictBool

from companion.errors import BadInput, Forbidden
from companion.game.commanding import reorganising, seating, staff_work
from companion.game.knowing.fog import marks, overrides
from companion.game.knowing.knowledge import NoteKind
from companion.game.post.commands import Post, Tamper, Write
from companion.game.ruleset import Command, Name
from companion.game.ruling.pending import DiceSource
from companion.game.seats import Right, Seat
from companion.game.values import Json, Value, hint, parse

Text = Annotated[str, Field(min_length=1, max_length=4000)]
Names = Annotated[tuple[Annotated[str, Field(max_length=250)], ...], Field(max_length=2000)]
Faces = Annotated[tuple[Annotated[int, Field(strict=True, ge=1, le=100)], ...], Field(max_length=2000)]
LONGEST_ID = 200


class Note(Command):
    type, right = "note", Right.SPEAK
    text: Text
    to: Names | None = None
    kind: NoteKind = "note"


class Ready(Command):
    type, right = "ready", Right.PLAY
    ready: StrictBool = True


class Hold(Command):
    type, right = "hold", Right.JUDGE


class Addition(Value):
    to: Name
    text: Text


class Release(Command):
    type, right = "release", Right.JUDGE
    show: Names | None = None
    strike: Names = ()
    add: Annotated[tuple[Addition, ...], Field(max_length=100)] = ()


class Undo(Command):
    type, right = "undo", Right.TABLE
    step: Annotated[int, Field(strict=True)] | None = None
    """The change that he means. If another umpire has made one since, nothing is undone."""


class Line(Value):
    """One of several rulings that are made at once. With no target, the nearest is taken."""

    unit: Name | Names
    target: Name | Names | None = None
    struck: StrictBool = False


class Rule(Command):
    type, right = "rule", Right.JUDGE
    procedure: Name
    unit: Name | Names | None = None
    target: Name | Names | None = None
    lines: Annotated[tuple[Line, ...], Field(min_length=1, max_length=2000)] | Literal["all"] | None = None
    args: dict[str, Json] | None = None
    dice: Faces | Literal["auto"] | None = None


class GiveRoll(Command):
    type, right = "roll", Right.JUDGE
    values: Annotated[Faces, Field(min_length=1)] | Literal["auto"]


class Answer(Command):
    type, right = "answer", Right.SPEAK
    choice: Name


class Cancel(Command):
    type, right = "cancel", Right.JUDGE


class ThrowDice(Command):
    type, right = "throw", Right.JUDGE
    count: Annotated[int, Field(strict=True, ge=1, le=10)] = 1


class ChooseDice(Command):
    type, right = "dice-source", Right.JUDGE
    source: DiceSource | None


class TrayRoll(Command):
    """A throw that a tray has read. No seat can send it."""

    type, right = "tray-roll", Right.JUDGE
    device: str
    number: int
    values: tuple[int, ...]
    asked: bool
    doubtful: bool


class Confirm(Command):
    type, right = "confirm", Right.TABLE
    proposals: Names | None = None
    units: dict[str, Name] = Field(default_factory=dict)


class Dismiss(Command):
    type, right = "dismiss", Right.TABLE
    proposals: Names


class ChoresDone(Command):
    type, right = "chores-done", Right.TABLE
    units: Names | None = None


class Swap(Command):
    type, right = "swap", Right.JUDGE
    unit: Name
    target: Name


class RunTimer(Command):
    type, right = "timer", Right.TABLE
    running: StrictBool


CORE_COMMANDS: tuple[type[Command], ...] = (
    *(Note, Ready, Hold, Release, Undo),
    *(Rule, GiveRoll, Answer, Cancel, ThrowDice, ChooseDice),
    *(Confirm, Dismiss, ChoresDone, Swap, RunTimer),
    *reorganising.COMMANDS,
    *staff_work.COMMANDS,
    *(Write, Post, Tamper, marks.SetMark, marks.Unmark),
    *overrides.COMMANDS,
    *seating.COMMANDS,
)


def read_command(body: object, seat: Seat, of_the_rules: Sequence[type[Command]]) -> tuple[Command, str | None]:
    """The command in a JSON value, and its id."""
    if not isinstance(body, dict) or not isinstance(body.get("type"), str):
        raise BadInput('A command is a JSON object with a `type`, such as {"type": "note", "text": "..."}.')
    kinds = {kind.type: kind for kind in (*CORE_COMMANDS, *of_the_rules)}
    fields = dict(body)
    name, given_id = fields.pop("type"), fields.pop("id", None)
    if name not in kinds:
        raise BadInput(f"There is no command {name[:40]!r}; {hint(name, list(kinds))}")
    if not seat.may(kinds[name].right):
        raise Forbidden(f"The seat `{seat.name}` may not give the command `{name}`. Send it from the seat that may.")
    if given_id is not None and (type(given_id) not in (str, int) or len(str(given_id)) > LONGEST_ID):
        raise BadInput(f"A command's `id` is a text of at most {LONGEST_ID} characters. Give one, or leave it out.")
    return parse(kinds[name], fields, f"The command `{name}`"), None if given_id is None else str(given_id)
