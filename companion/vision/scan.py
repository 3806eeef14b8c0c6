"""Read a series of picture files as one table in time order."""

from collections.abc import Iterator, Sequence
from dataclasses import dataclass
from pathlib import Path

import numpy as np
from numpy.typing import NDArray

from companion.errors import BadInput
from companion.files.lens import Lens
from companion.files.pictures import read_picture
from companion.game.proposing.markers import Marker, tie
from companion.game.proposing.readings import Seen
from companion.game.values import Json
from companion.vision.lens.undistorter import Undistorter
from companion.vision.naming.ledger import Ledger
from companion.vision.reader import TableReader


@dataclass(frozen=True)
class ScannedFrame:
    frame: str
    blocks: tuple[Seen, ...] = ()
    markers: tuple[Marker, ...] = ()
    """Those of the blocks that are index markers, with their ties."""
    error: str | None = None

    def plain(self) -> dict[str, Json]:
        ties = {one.seen.id: {"belongs_to": one.belongs_to, "points_at": one.points_at} for one in self.markers}
        pieces = [
            {
                "id": block.id,
                "type": block.piece,
                "x_mm": block.place.x_mm,
                "y_mm": block.place.y_mm,
                "facing_deg": round(block.place.facing_deg, 1) % 360,
                "confidence": round(block.confidence, 2),
                "doubtful": block.doubt is not None,
                **ties.get(block.id, {}),
            }
            for block in self.blocks
        ]
        return {"frame": self.frame, **({"error": self.error} if self.error else {}), "pieces": pieces}


def scan(
    reader: TableReader,
    frames: Sequence[str],
    empty: Path | None = None,
    lens: Lens | None = None,
    overlays: Path | None = None,
) -> Iterator[ScannedFrame]:
    """A frame that cannot be read gives its error, and the table is remembered across it."""
    ledger, undistorter = Ledger(reader.pieces), lens and Undistorter(lens)

    def load(path: Path) -> NDArray[np.uint8]:
        return undistorter.straighten(read_picture(path)) if undistorter else read_picture(path)

    if empty:
        try:
            reader.learn_empty_table(load(empty))
        except BadInput as error:
            raise BadInput(f"The empty table {empty} is of no use. {error} Or leave out --empty.") from error
    for frame, name in zip(frames, _overlay_names(frames), strict=True):
        try:
            look = reader.read(load(Path(frame)), ledger.expected)
        except BadInput as error:
            yield ScannedFrame(frame, error=str(error))
            continue
        ledger.enter(look.reading)
        if overlays:
            _save(overlays / name, look.overlay_jpeg())
        yield ScannedFrame(frame, ledger.blocks, tuple(tie(ledger.blocks, reader.pieces)))


def _overlay_names(frames: Sequence[str]) -> list[str]:
    """Never a frame's own name, which would overwrite it, and numbered if two frames share one."""
    stems = [Path(frame).stem for frame in frames]
    if len({stem.lower() for stem in stems}) < len(stems):
        stems = [f"{number}-{stem}" for number, stem in enumerate(stems, 1)]
    return [f"{stem}-overlay.jpg" for stem in stems]


def _save(path: Path, picture: bytes) -> None:
    try:
        path.parent.mkdir(parents=True, exist_ok=True)
        path.write_bytes(picture)
    except OSError as error:
        raise BadInput(f"The overlay {path} cannot be written: {error.strerror}. Choose another folder.") from error
