"""Seats and their rights."""

from enum import Enum
from typing import Literal

from companion.game.values import Value

Role = Literal["umpire", "table", "player", "spectator"]


class Right(Enum):
    LOOK = "see its own view"
    SPEAK = "write a note, or answer a question"
    PLAY = "command a side"
    TABLE = "run the camera and the clock, and undo"
    JUDGE = "know the truth, and rule"


_RIGHTS: dict[Role, frozenset[Right]] = {
    "umpire": frozenset({Right.LOOK, Right.SPEAK, Right.TABLE, Right.JUDGE}),
    "table": frozenset({Right.LOOK, Right.SPEAK, Right.TABLE}),
    "player": frozenset({Right.LOOK, Right.SPEAK, Right.PLAY}),
    "spectator": frozenset({Right.LOOK}),
}


class Seat(Value):
    name: str
    role: Role
    side: str | None = None
    title: str = ""
    briefing: str = ""
    """Her special idea."""
    revoked: bool = False
    """Nobody holds it. A commander goes on learning, and the umpire may play her."""
    shows: Literal["nothing", "seen", "everything", "commander"] = "nothing"
    """What is on a spectator's screen."""
    watches: str | None = None
    """The commander whose view a spectator is shown."""

    def may(self, right: Right) -> bool:
        return right in _RIGHTS[self.role]

    def signboard(self) -> "Seat":
        """What others may know of it."""
        return Seat(name=self.name, role=self.role, side=self.side, title=self.title)
