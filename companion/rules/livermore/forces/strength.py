"""What loss costs a company."""

import math

from companion.game.ruling.tables import Tables


def scores_of(lost_a_company: float, tables: Tables) -> int:
    return math.floor(round(lost_a_company / float(tables["loss.men-a-score"].value), 6))


def left_after(count: float, cost: float) -> float:
    """The share that remains when each of so many scores or counters has taken its cost."""
    return max(round(1 - count * cost, 9), 0.0)


def efficiency_of(lost_a_company: float, tables: Tables, extra_scores: int = 0) -> float:
    if round(lost_a_company, 6) >= tables["loss.worthless"].value:
        return 0.0
    return left_after(scores_of(lost_a_company, tables) + extra_scores, tables["loss.cost-a-score"].value)
