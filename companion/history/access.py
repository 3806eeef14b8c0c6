"""Who may see a whole game: the umpire always, and the others as far as it has been opened to them."""

import json
from dataclasses import dataclass

from pydantic import TypeAdapter, ValidationError

from companion.errors import Unavailable
from companion.files.durable import replacing
from companion.game.seats import Right, Seat
from companion.game.setup import Game
from companion.store.folder import GameFolder

THE_UMPIRE = "umpire"
_CONSENTS = TypeAdapter(dict[str, int])


@dataclass(frozen=True)
class Access:
    """It lies outside the log, so that undo leaves it and a branch starts closed."""

    folder: GameFolder
    game: Game

    @property
    def parties(self) -> list[str]:
        """Those who must agree to open it: the umpire, or with none every side."""
        sides = dict.fromkeys(seat.side for seat in self.game.setup.seats if seat.side)
        return [THE_UMPIRE] if self.game.keeper.may(Right.JUDGE) else list(sides)

    def party_of(self, seat: Seat) -> str | None:
        if self.game.keeper.may(Right.JUDGE):
            return THE_UMPIRE if seat.may(Right.JUDGE) else None
        return seat.side if seat.may(Right.PLAY) else None

    def consents(self) -> dict[str, int]:
        """The record that was the latest when each party agreed."""
        try:
            return _CONSENTS.validate_json(self.folder.replay_opened_path.read_bytes())
        except (OSError, ValidationError):
            return {}

    def through(self) -> int | None:
        """The last record that everybody may know, or None. If play goes on, what follows is secret again."""
        consents = self.consents()
        return max(0, min((consents.get(party, 0) for party in self.parties), default=0)) or None

    def agree(self, party: str, through: int | None) -> None:
        """None takes the party's consent back."""
        consents = {name: seq for name, seq in (self.consents() | {party: through}).items() if seq}
        try:
            with replacing(self.folder.replay_opened_path) as draft:
                draft.write_text(json.dumps(consents), encoding="utf-8")
        except OSError as error:
            raise Unavailable(f"That could not be saved: {error.strerror}. Free some disk space.") from None

    @property
    def has_secret_acts(self) -> bool:
        return not all(kind.undoable for kind in self.game.rules.commands)

    def may_branch(self, seat: Seat) -> bool:
        """In a branch, the table could sail over the map to find the secrets that are still in play."""
        return seat.may(Right.JUDGE) or (
            seat.may(Right.TABLE) and not (self.has_secret_acts and self.through() is None)
        )
