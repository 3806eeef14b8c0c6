"""What the page sends when the historian shows a piece in her photo. Places are shares of the map."""

from companion.game.roster import Word
from companion.game.values import Value
from companion.store.album import Key, Spot


class Tap(Value):
    picture: Key
    at: Spot


class NewExample(Value):
    picture: Key
    corners: tuple[Spot, Spot, Spot, Spot]
    """Of its top, clockwise from the left of its front."""
    side: Word
    kind: Word
