"""What a command comes to."""

from collections.abc import Sequence
from dataclasses import dataclass

from companion.game.truth.events import Event


@dataclass(frozen=True)
class Decision:
    events: Sequence[Event]
    label: str | None = None
    """What undo would call it; None if it cannot be undone."""
