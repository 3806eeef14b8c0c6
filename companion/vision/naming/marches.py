"""Every likely account of what became of a block or a body, with its price: minus the logarithm of its chance.

A body that keeps its ranks pays for one march, and blocks that go their own ways pay for one each. So bodies are
matched before blocks.
"""

from collections.abc import Iterator, Mapping, Sequence
from dataclasses import dataclass

import numpy as np

from companion.game.proposing.pieces import MARKER_KINDS, Piece
from companion.game.proposing.readings import Expected, Seen
from companion.vision.naming import formations
from companion.vision.naming.bodies import Blocks, least_turn, members
from companion.vision.naming.formations import MM_PER_RADIAN, NEAREST_WEIGHED, NONE
from companion.vision.naming.ground import Shows
from companion.vision.raster import Array

_MARCH = 12.0
_MM_PER_UNIT_PRICE = 25
_SHORT_MARCH_MM = 15
_AT_HAND_MM = 80
_LONG_MARCH_MM = 250
_LONG_MARCH_IN_USUAL_ONES = 4
_USUAL_WHEEL = np.radians(62)
_DEAREST_WHEEL = 4.0
_RANKS_WHEEL = 1.5
_BROKEN_RANKS = 3.0
_NEW_PLACE_IN_THE_RANKS = 5.0
_USUAL_REFORMING_MM = 14
_FROM_UNDER_COVER = 2.0
_EXCHANGE = 10.0
_OTHER_KIND = 7.0
_STEADY_HAND_MM = 0.7
_SAME_PLACE_MM = 5
_OBEDIENCE_MM = 5
_MOST_PAIRINGS_A_BLOCK = 6
_MOST_COINCIDENCES = 3


@dataclass(frozen=True)
class March:
    """These old blocks have become these new ones, by their numbers."""

    old: Sequence[int]
    new: Sequence[int]
    price: float

    @property
    def pairs(self) -> Iterator[tuple[int, int]]:
        return zip(self.old, self.new, strict=True)


class Marches:
    def __init__(
        self, old: Sequence[Expected], places: Sequence[Shows], new: Sequence[Seen], pieces: Mapping[str, Piece]
    ) -> None:
        self.old, self.new = Blocks(old, pieces), Blocks(new, pieces)
        self._bound_for = {row: complex(*block.bound_for.xy) for row, block in enumerate(old) if block.bound_for}
        self._out_of_frame = np.array([place is Shows.NOTHING for place in places])
        self._unseen = self._out_of_frame | [place is Shows.SOMETHING for place in places]
        exchanges = np.array([[_exchange_price(one, other) for other in pieces.values()] for one in pieces.values()])
        self._exchange = exchanges[self.old.piece[:, None], self.new.piece]
        self._kin = np.isfinite(self._exchange)
        turns = least_turn(self.new.facing - self.old.facing[:, None], self.new.period)
        self._gaps_mm, self._turns = self.old.gaps_mm(self.new), turns
        self._stirred_mm = np.hypot(self._gaps_mm, MM_PER_RADIAN * turns)
        stays = (self._stirred_mm < 2 * _STEADY_HAND_MM) & (self._exchange == 0)
        self._guesses = [
            formations.nearest_pairing(self.old, self.new, np.flatnonzero(rows), np.flatnonzero(columns))
            for rows, columns in (
                (~stays.any(1) & ~self._unseen, ~stays.any(0)),
                (~self._unseen, np.ones(len(new), bool)),
                # In a press of blocks, a place that has been left is often hidden by the neighbours and their shadows.
                (~self._out_of_frame, np.ones(len(new), bool)),
            )
        ]
        moved = np.flatnonzero(self._guesses[0] != NONE)
        usual_mm = float(np.median(self._gaps_mm[moved, self._guesses[0][moved]])) if len(moved) else 0
        self.dearest = _MARCH + max(_LONG_MARCH_MM, _LONG_MARCH_IN_USUAL_ONES * usual_mm) / _MM_PER_UNIT_PRICE
        """Beyond what is usual in this turn, a march is no less likely for being longer still."""

    def all(self) -> list[March]:
        old, new = self.old, self.new
        marches = [*self._staying(), *self._obeying(), *self._alone()]
        bodies = {tuple(body) for body in members(old.body)}
        for group in sorted(bodies | {tuple(some) for some in old.crowds + members(old.rank)}):
            if len(body := np.array(group)) > 1:
                marches += self._in_ranks(body)
                if group in bodies:
                    pairings = [guess[body] for guess in self._guesses] + formations.of_like_make_up(old, new, body)
                    marches += self._reformed(body, np.unique(pairings, axis=0))
        return marches

    def _staying(self) -> Iterator[March]:
        # A block that stays is measured to a millimetre, but one that takes another's place is set down by hand.
        prices = _unsteadiness(self._stirred_mm) + np.where(self._exchange, self._exchange, self._stirred_mm**2 / 2)
        for row, column in np.argwhere((self._stirred_mm < _SAME_PLACE_MM) & np.isfinite(prices)).tolist():
            yield March([row], [column], prices[row, column])

    def _obeying(self) -> Iterator[March]:
        for row, goal in self._bound_for.items():
            prices = 1 + (np.abs(self.new.points - goal) / _OBEDIENCE_MM) ** 2 / 2 + self._exchange[row]
            yield from (March([row], [column], prices[column]) for column in np.flatnonzero(prices < _MARCH).tolist())

    def _alone(self) -> Iterator[March]:
        for row in np.flatnonzero(~self._out_of_frame):
            likes = np.flatnonzero(self._exchange[row] == 0)
            likes = likes[np.argsort(self._gaps_mm[row, likes])[:NEAREST_WEIGHED]]
            yield from self._priced(np.array([row]), likes[:, None], _wheel_price(self._turns[row, likes]))

    def _in_ranks(self, body: Array) -> list[March]:
        pairings, wheels = formations.in_ranks(self.old, self.new, body, self._kin)
        marches = []
        for _ in range(_MOST_COINCIDENCES + 1):
            misses_mm, wheels = formations.disorder(self.old, self.new, body, pairings, wheels)
            marches += self._priced(
                body, pairings, _unsteadiness(misses_mm).sum(1) + _RANKS_WHEEL * _wheel_price(wheels)
            )
            # A pair that is only a coincidence must not bring down the rest, so the worst is dropped in turn.
            paired = pairings != NONE
            doubts = np.where(
                paired, misses_mm + self._exchange[body, pairings] + _FROM_UNDER_COVER * self._unseen[body], 0
            )
            again = (doubts.max(1) > 2 * _STEADY_HAND_MM) & (paired.sum(1) > 2)
            pairings, wheels = (
                np.where(np.arange(len(body)) == doubts.argmax(1)[:, None], NONE, pairings)[again],
                wheels[again],
            )
            if not len(pairings):
                break
        return marches

    def _reformed(self, body: Array, pairings: Array) -> list[March]:
        """As when a column deploys into line: the blocks go the same way, but not in step."""
        pairings = pairings[(pairings != NONE).sum(1) > 1]
        paired = pairings != NONE
        strays_mm = np.abs(formations.centred(self.new.points[pairings] - self.old.points[body], paired))
        each = _NEW_PLACE_IN_THE_RANKS + 2 * (np.hypot(1, strays_mm / _USUAL_REFORMING_MM) - 1)
        each += _wheel_price(self._turns[body, pairings]) / 2
        return self._priced(body, pairings, (each * paired).sum(1) - _NEW_PLACE_IN_THE_RANKS)

    def _priced(self, body: Array, pairings: Array, extra: Array) -> list[March]:
        paired = pairings != NONE
        count = paired.sum(1)
        gap_mm = (self._gaps_mm[body, pairings] * paired).sum(1) / count
        prices = _MARCH + (np.hypot(gap_mm, _SHORT_MARCH_MM) - _SHORT_MARCH_MM) / _MM_PER_UNIT_PRICE + extra
        prices += _BROKEN_RANKS * _left_behind(self.old.body, ~self._unseen, np.where(paired, body, NONE))
        prices += _BROKEN_RANKS / 2 * _left_behind(self.new.crowd, np.ones(len(self.new), bool), pairings)
        # Of two marches too long to be likely, the shorter is still the better guess.
        prices = np.minimum(prices, self.dearest * count - 1 / (1 + gap_mm / 100))
        prices += np.where(paired, self._exchange[body, pairings] + _FROM_UNDER_COVER * self._unseen[body], 0).sum(1)
        # Like formations are common. If none of a body is seen to have left, it has moved only if it is found at hand.
        whole = ~(paired & (self._out_of_frame[body] | (self._exchange[body, pairings] > 0))).any(1)
        possible = np.flatnonzero((paired & ~self._unseen[body]).any(1) | (whole & (gap_mm < _AT_HAND_MM)))
        best = possible[np.argsort((prices / count)[possible])][
            : max(NEAREST_WEIGHED, _MOST_PAIRINGS_A_BLOCK * len(body))
        ]
        return [March(body[paired[n]].tolist(), pairings[n, paired[n]].tolist(), prices[n]) for n in best]


def _left_behind(labels: Array, counted: Array, taken: Array) -> Array:
    """For each row of blocks, the share of each one's group that is not in the row, summed over the groups."""
    row, column = np.nonzero(taken != NONE)
    keys, together = np.unique(row * len(labels) + labels[taken[row, column]], return_counts=True)
    size = np.maximum(np.bincount(labels, counted)[keys % len(labels)], together)
    return np.bincount(keys // len(labels), 1 - together / size, len(taken))


def _unsteadiness(miss_mm: Array) -> Array:
    return np.asarray(1.5 * np.log1p((miss_mm / _STEADY_HAND_MM) ** 2))


def _wheel_price(wheels: Array) -> Array:
    return np.asarray(np.minimum(0.2 * wheels**2 + 6 * np.maximum(np.abs(wheels) - _USUAL_WHEEL, 0), _DEAREST_WHEEL))


def _exchange_price(old: Piece, new: Piece) -> float:
    if old is new:
        return 0
    if old.side != new.side or {old.kind, new.kind} & MARKER_KINDS:
        return np.inf
    return _EXCHANGE + _OTHER_KIND * (old.kind != new.kind and "exchange" not in (old.kind, new.kind))
