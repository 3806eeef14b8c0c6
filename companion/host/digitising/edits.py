"""What the historian says of her album. Each edit is saved at once."""

from typing import Annotated, Literal

from pydantic import Field, NaiveDatetime

from companion.errors import BadInput, Refused
from companion.game.field.roster import Title
from companion.game.values import Value
from companion.host.digitising.ordering import arranged
from companion.store.album import MOST_PICTURES, Album, Correction, Key, Match, Outline, Picture, Scale, Width

MOST_CORRECTIONS = 100_000
MOST_MATCHES = 24


class Describe(Value):
    """Sets the fields that are given."""

    edit: Literal["describe"]
    name: Title = ""
    width_mm: Width | None = None
    scale: Scale | None = None
    outline: Outline | None = None

    def made(self, album: Album) -> Album:
        if self.outline:
            _picture(album, self.outline.picture)
        return album.but(**{key: getattr(self, key) for key in self.model_fields_set - {"edit"}})


class Without(Value):
    edit: Literal["without"]
    what: Literal["map", "kit", "log", "skipped"]

    def made(self, album: Album) -> Album:
        blank = Album()
        return album.but(**{key: getattr(blank, key) for key in Album.model_fields if key.split("_")[0] == self.what})


class Move(Value):
    """Puts a picture at that place in the order, from 0, as a turn of its own."""

    edit: Literal["move"]
    picture: Key
    to: int = Field(ge=0, le=MOST_PICTURES)

    def made(self, album: Album) -> Album:
        moved, pictures = _picture(album, self.picture), list(album.pictures)
        at = pictures.index(moved)
        del pictures[at]
        if at < len(pictures) and not moved.joins:
            pictures[at] = pictures[at].but(joins=False)
        within_a_turn = self.to < len(pictures) and pictures[self.to].joins
        pictures.insert(self.to, moved.but(joins=within_a_turn))
        return album.but(pictures=tuple(pictures), arranged=True)


class Mark(Value):
    """Sets the fields of a picture that are given."""

    edit: Literal["mark"]
    picture: Key
    joins: bool = False
    dropped: bool = False
    by_hand: bool = False
    taken: NaiveDatetime | None = None
    minute: int | None = Field(None, ge=0, lt=24 * 60)
    matches: tuple[Match, ...] = Field((), max_length=MOST_MATCHES)

    def made(self, album: Album) -> Album:
        changes = {key: getattr(self, key) for key in self.model_fields_set - {"edit", "picture"}}
        old = _picture(album, self.picture)
        pictures = tuple(one.but(**changes) if one is old else one for one in album.pictures)
        return album.but(pictures=pictures, arranged=album.arranged or "joins" in changes)


class Rearrange(Value):
    """Orders and groups the pictures by their dates again."""

    edit: Literal["rearrange"]

    def made(self, album: Album) -> Album:
        return album.but(pictures=tuple(arranged(album.pictures)), arranged=False)


class Correct(Value):
    edit: Literal["correct"]
    correction: Correction

    def made(self, album: Album) -> Album:
        correction = self.correction
        _picture(album, correction.picture)
        if correction.block is None and not (correction.piece and correction.at):
            raise BadInput("A correction needs a `block`, or else a `piece` and where it is `at`.")
        if len(album.corrections) >= MOST_CORRECTIONS:
            raise Refused(f"An album holds {MOST_CORRECTIONS:,} corrections. Go on in another.")
        return album.but(corrections=(*album.corrections, correction))


class Undo(Value):
    edit: Literal["undo"]

    def made(self, album: Album) -> Album:
        if not album.corrections:
            raise Refused("There is no correction to undo.")
        return album.but(corrections=album.corrections[:-1])


class DropExample(Value):
    edit: Literal["drop-example"]
    name: Key

    def made(self, album: Album) -> Album:
        return album.but(examples=tuple(one for one in album.examples if one.piece.name != self.name))


Edit = Describe | Without | Move | Mark | Rearrange | Correct | Undo | DropExample


class Edits(Value):
    edits: list[Annotated[Edit, Field(discriminator="edit")]] = Field(max_length=1000)


def _picture(album: Album, picture_id: str) -> Picture:
    for picture in album.pictures:
        if picture.id == picture_id:
            return picture
    raise Refused("There is no such picture. Reload the page.")
