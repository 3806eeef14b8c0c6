"""A ruling that waits for an answer, and the rolls that may give one."""

from typing import Literal

from companion.game.ruling.desk import Question
from companion.game.ruling.working import Matter, Step
from companion.game.values import Value

DiceSource = Literal["tray", "keypad", "computer"]


class Measured(Matter):
    measured: tuple[Step, ...]
    """How the map gave the arguments."""


class Pending(Measured):
    """All that is needed to run a procedure again from the top."""

    lines: tuple[Measured, ...] = ()
    """Of a ruling on the whole field. They take the faces in their order."""
    struck: tuple[tuple[tuple[str, ...], tuple[str, ...]], ...] = ()
    """The units and targets of the lines that the umpire struck out although nothing hindered them."""
    faces: tuple[int, ...] = ()
    choices: tuple[str, ...] = ()
    computer_throws: bool = False
    """The umpire has asked the computer for all of this ruling's dice."""
    question: Question | None = None
    working: tuple[Step, ...] = ()
    asked_at: int = 0
    """The record that put the question. A throw answers this request and no other."""


class Roll(Value):
    values: tuple[int, ...]
    source: DiceSource
    used: bool
    """Whether it went into a ruling."""
    doubtful: bool = False
    device: str | None = None
    number: int | None = None
