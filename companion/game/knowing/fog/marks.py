"""A player's private marks on her map."""

from typing import Annotated, Literal

from pydantic import Field

from companion.errors import Refused
from companion.game.knowing.knowledge import Knowledge, Mark
from companion.game.ruleset import Command, Coordinate
from companion.game.seats import Right, Seat
from companion.game.truth.events import Marked

MOST_MARKS = 200
MarkNumber = Annotated[int, Field(strict=True, ge=1)]


class SetMark(Command):
    """With `n` it replaces that mark. Any `kind` but `note` is a guessed block of the enemy's."""

    type, right = "mark", Right.PLAY
    n: MarkNumber | None = None
    kind: Literal["note", "troops", "infantry", "cavalry", "artillery"] = "note"
    x_mm: Coordinate
    y_mm: Coordinate
    facing_deg: Annotated[float, Field(strict=True, ge=-360, le=360)] = 0
    text: Annotated[str, Field(max_length=200)] = ""


class Unmark(Command):
    type, right = "unmark", Right.PLAY
    n: MarkNumber


def marked(known: Knowledge, seat: Seat, command: SetMark | Unmark) -> Marked:
    numbers = [one.n for one in known.marks]
    if command.n is not None and command.n not in numbers:
        raise Refused("There is no such mark. Use an `n` from your view.")
    if isinstance(command, Unmark):
        return Marked(seat=seat.name, n=command.n, mark=None)
    if command.n is None and len(numbers) >= MOST_MARKS:
        raise Refused(f"You have {MOST_MARKS} marks already. Rub some out.")
    n = command.n or max(numbers, default=0) + 1
    return Marked(seat=seat.name, n=n, mark=Mark(**command.plain() | {"n": n}))
