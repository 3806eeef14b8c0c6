"""The states of morale of Table L, from the best to the worst."""

from typing import Literal, get_args

from companion.game.ruling.tables import Tables

State = Literal[
    "enthusiastic", "flushed", "steady", "somewhat-shaken", "shaken", "badly-shaken", "disordered", "confused", "routed"
]
STATES: tuple[State, ...] = get_args(State)
STEADY = STATES.index("steady")
RUNNING = "running"
"""Table T's word for troops that run and have not been pursued. They count as confused."""


def state_of(word: str) -> State:
    named = "confused" if word == RUNNING else word.replace(" ", "-")
    return next((state for state in STATES if state == named), "steady")


def rank(word: str) -> int:
    """Above 0 it is worse than steady."""
    return STATES.index(state_of(word)) - STEADY


def worse_of(old: str, new: str) -> str:
    """A setback never lifts troops that were lower already."""
    return old if 0 < rank(new) < rank(old) else new


def one_worse(word: str) -> State:
    return STATES[min(STEADY + max(rank(word), 0) + 1, len(STATES) - 1)]


def after_rest(word: str, minutes: float, tables: Tables) -> tuple[str, float]:
    """The state that so much rest leaves, and the minutes that count toward the next."""
    while place := rank(word):
        lasts = tables[f"morale.minutes.{state_of(word)}"].value
        if round(minutes - lasts, 6) < 0:
            return word, minutes
        word, minutes = STATES[STEADY + place + (1 if place < 0 else -1)], minutes - lasts
    return word, 0
