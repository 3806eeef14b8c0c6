"""A block that is gone from one picture and found in another has moved."""

from collections.abc import Sequence
from dataclasses import replace

from companion.game.proposing.readings import UNSURE_IDENTITY, Expected, Seen


def reunite(gone: Sequence[Expected], found: Sequence[Seen]) -> dict[int, Seen]:
    """Those of `found`, by index, that are blocks of `gone`, now with their ids."""
    named: dict[int, Seen] = {}
    for piece in {one.piece for one in gone} & {one.piece for one in found}:
        from scipy.optimize import linear_sum_assignment  # It is slow to import, and few readings come this far.

        old = [one for one in gone if one.piece == piece]
        new = [n for n, one in enumerate(found) if one.piece == piece]
        # With squared distances, a body that has marched as one keeps its ranks.
        prices = [[(one.bound_for or one.place).distance_mm(found[n].place) ** 2 for n in new] for one in old]
        one_body = len({one.body or one.id for one in old}) == 1 and len(old) == len(new)
        for row, column in zip(*linear_sum_assignment(prices), strict=True):
            seen = found[new[column]]
            named[new[column]] = replace(
                seen, id=old[row].id, doubt=seen.doubt or (None if one_body else UNSURE_IDENTITY)
            )
    return named
