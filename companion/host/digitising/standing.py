"""One block as it stands in a turn: what the camera read, and what the historian has made of that."""

from collections.abc import Container
from dataclasses import dataclass

from companion.game.field.geometry import Place, turn_deg
from companion.game.proposing.blocks import STILL
from companion.game.truth.sources import Mark
from companion.store.album import Correction, Picture, Tracked


@dataclass
class Standing:
    serial: int
    """The unit that it is taken for."""
    piece: str
    place: Place
    picture: Picture
    """The latest that shows it there."""
    key: str = ""
    """What a correction knows it by."""
    read: Tracked | None = None
    mark: Mark = "seen"
    confidence: float = 1.0
    doubt: str | None = None
    sure: bool = False
    """It is surely the unit that it was in the turn before."""
    present: bool = True
    struck: bool = False
    moved_by_hand: bool = False
    vouched: bool = False

    def left(self, tracked: Container[str]) -> bool:
        return self.present and self.read is not None and self.read.id not in tracked

    def begin_turn(self, tracked: Container[str]) -> None:
        self.present &= not self.left(tracked)
        self.mark, self.sure = "carried over", False

    def take(self, read: Tracked, shown_in: Picture | None) -> None:
        """Her word holds for as long as the camera reads the same. Her word on its type outlasts a march too."""
        last, self.read = self.read, read
        if last and last.piece != read.piece:
            self.piece = read.piece
        still = last is not None and last.piece == read.piece and _is_unmoved(last.place, read.place)
        self.sure = shown_in is not None and self.present and (still or self.place.distance_mm(read.place) < STILL[0])
        if not still:
            self.struck = self.moved_by_hand = self.vouched = False
        self.present = not self.struck
        if self.moved_by_hand:
            return
        self.place = read.place
        if shown_in:
            self.picture, self.mark = shown_in, "seen"
        if not self.vouched:
            self.confidence, self.doubt = read.confidence, read.doubt

    def amend(self, correction: Correction, at: Place | None, picture: Picture) -> None:
        self.piece = correction.piece or self.piece
        self.present, self.struck = not correction.gone, correction.gone
        if correction.name:  # To name a unit is not to have checked its block.
            return
        self.sure, self.vouched, self.confidence, self.doubt = True, True, 1.0, None
        if at or correction.facing_deg is not None or self.mark == "carried over":
            facing_deg = self.place.facing_deg if correction.facing_deg is None else correction.facing_deg % 360
            x_mm, y_mm = (at or self.place).xy
            self.place = Place(x_mm=round(x_mm, 2), y_mm=round(y_mm, 2), facing_deg=facing_deg)
            self.picture, self.mark, self.moved_by_hand = picture, "placed by hand", True


def _is_unmoved(was: Place, now: Place) -> bool:
    return was.distance_mm(now) < STILL[0] and abs(turn_deg(was.facing_deg, now.facing_deg)) < STILL[1]
