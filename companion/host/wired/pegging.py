"""A ruling's working as moves of the peg, and how far along them the umpire has come."""

from collections.abc import Iterable
from dataclasses import dataclass, replace
from itertools import takewhile
from typing import Literal

from companion.devices.lighting import Light
from companion.devices.pegboard import TRACKS
from companion.game.ruling.working import Step
from companion.game.values import Json

Stage = Literal["drafted", "pending", "made"]
PLACES = {hole: place for place, hole in TRACKS["table"].items()}


@dataclass(frozen=True)
class Pegging:
    stage: Stage
    moves: tuple[dict[str, Json], ...]
    """Each has the `hole` that it ends in, which may be off the board."""
    at: int = 0
    """The move that is shown."""
    lit: bool = True
    peg: int | None = None
    """Where the peg was last read."""
    astray: bool = False
    """Whether he has put it there for this move. A peg that he has yet to move is not misplaced."""

    @property
    def holes(self) -> list[int]:
        return [move["hole"] for move in self.moves]

    @property
    def wanted(self) -> int:
        return self.holes[self.at]

    def at_move(self, move: int) -> "Pegging":
        return replace(self, at=move, lit=True, astray=False)

    def seeing(self, peg: int | None) -> "Pegging":
        """With no reading the peg is in his hand, and nothing has changed yet."""
        if peg is None or peg == self.peg:
            return self
        # To put it back where the last move left it is no mistake.
        back = peg in self.holes[max(self.at - 1, 0) : self.at]
        return replace(self, peg=peg, astray=not back)._moved_on() if self.lit else replace(self, peg=peg)

    def lights(self, peg: int | None) -> list[Light]:
        state = self._state(peg)
        if not self.lit or state in ("placed", "off-the-board"):
            return []
        wrong = [Light(hole=PLACES[peg], colour="red")] if state == "misplaced" and peg is not None else []
        return [Light(hole=PLACES[self.wanted], colour="blue"), *wrong]

    def view(self, peg: int | None) -> dict[str, Json]:
        return {
            "stage": self.stage,
            "moves": self.moves,
            "move": self.at if self.lit else None,
            "state": self._state(peg) if self.lit else None,
            "to_go": self.wanted - peg if self.lit and peg is not None else None,
        }

    def _state(self, peg: int | None) -> str:
        if self.wanted not in PLACES:
            return "off-the-board"
        if peg is None:
            return "unread"
        return "placed" if peg == self.wanted else "misplaced" if self.astray else "to-move"

    def _moved_on(self) -> "Pegging":
        """Past the moves that are made, and those that no peg can make. He may also go straight to the last hole."""
        holes, at = self.holes, self.at
        if self.peg != holes[at] and self.peg == holes[-1]:
            return self.at_move(len(holes) - 1)
        while at < len(holes) - 1 and (holes[at] == self.peg or holes[at] not in PLACES):
            at += 1
        return self if at == self.at else self.at_move(at)


def taken_up(stage: Stage, working: Iterable[Step], peg: int | None, before: Pegging | None = None) -> Pegging | None:
    """None if the working moves no peg. The moves that he has made of `before` stay made, as far as the two agree."""
    moves = tuple(
        {"label": step.label, "mark": step.mark, **step.figures}
        for step in working
        if step.figures and "hole" in step.figures
    )
    if not moves:
        return None
    fresh, done = Pegging(stage, moves, peg=peg), 0
    if before and before.stage != "made":
        if before.holes == fresh.holes and (before.at or stage != "made"):
            return replace(before, stage=stage, moves=moves)
        same = takewhile(lambda pair: pair[0] == pair[1], zip(before.holes, fresh.holes, strict=False))
        done = min(len(list(same)), before.at + (before.peg == before.wanted))
    # If he has not pegged along, a ruling that is made has only its result to show.
    last = len(moves) - 1
    return fresh.at_move(last if stage == "made" and not done else min(done, last))._moved_on()
