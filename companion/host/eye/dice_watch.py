"""Which of the dice that a camera shows are a new throw, and what it was thrown for."""

import math
import secrets
from collections.abc import Callable, Sequence
from itertools import pairwise

from companion.game.proposing.readings import Throw
from companion.host.eye.messages import DiceLook, SeenDie

Request = tuple[str | None, int]
"""A request's name, and how many dice it wants."""

LEAST_SIZE_RATIO = 1.25
"""The reader's own limit, which is not imported because only the child process loads the vision."""
_NO_REQUEST: tuple[str | None, int, bool] = None, 0, False
_NUMBER_BITS = 62


class DiceWatch:
    """A camera reads the tray again at any change, even of the light. So a die counts only where it is new."""

    def __init__(
        self,
        source: str,
        request: Callable[[], Request],
        on_throw: Callable[[Throw], None],
        order_matters: Callable[[], bool] = lambda: False,
    ) -> None:
        self.source = source
        self.knows_the_tray = False
        """False until it has seen what was lying there when the camera was connected."""
        self._request_now, self._on_throw, self._order_matters = request, on_throw, order_matters
        self._request = self._offered_for = _NO_REQUEST
        self._counted: Sequence[SeenDie] = ()
        self._offered: Sequence[SeenDie] = ()

    def begin(self, lying: Sequence[SeenDie]) -> None:
        self._counted, self._offered, self._request, self.knows_the_tray = lying, (), _NO_REQUEST, True

    def nothing_new(self) -> None:
        """Only dice that come to rest after this moment can answer what is now asked."""
        self._request = *self._request_now(), self._order_matters()

    def see(self, camera: str, look: DiceLook) -> None:
        fresh = [die for die in look.dice if not _lay_there(die, self._counted)]
        doubted_before = [die for die in fresh if any(_same_place(die, old) for old in self._offered)]
        request = self._offered_for if doubted_before else self._request
        if not look.doubtful:
            self._counted, self._offered = look.dice, ()
        elif all(_lay_there(die, self._offered) for die in fresh):
            return
        else:
            self._offered, self._offered_for = fresh, request
        if fresh:
            name, count, ordered = request
            # The look's own order is that of the whole tray, where a die left lying may be like one of these.
            by_size = _largest_first(fresh)
            values = tuple(die.value for die in by_size or fresh)
            doubtful = look.doubtful or (ordered and not by_size)
            # A tray numbers its rolls because it may send one twice. A camera does not, so any new number will do.
            number = secrets.randbits(_NUMBER_BITS)
            self._on_throw(Throw(camera, number, values, name if len(values) == count else None, doubtful))


def _largest_first(dice: Sequence[SeenDie]) -> list[SeenDie] | None:
    """None if any two cannot be told apart."""
    by_size = sorted(dice, key=lambda die: -die.size_px)
    differ = all(large.size_px > LEAST_SIZE_RATIO * small.size_px for large, small in pairwise(by_size))
    return by_size if differ else None


def _same_place(die: SeenDie, other: SeenDie) -> bool:
    return math.dist(die.centre_px, other.centre_px) < die.size_px / 2


def _lay_there(die: SeenDie, before: Sequence[SeenDie]) -> bool:
    return any(die.value == old.value and _same_place(die, old) for old in before)
