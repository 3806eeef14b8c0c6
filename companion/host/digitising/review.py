"""An album, and each of its turns, as the pages show them."""

from collections.abc import Sequence

from companion.files.kit import Kit
from companion.game.values import Json
from companion.host.digitising.following import Position, Turn, follow
from companion.host.digitising.kits import troops, whole_kit
from companion.host.digitising.written import is_written
from companion.store.album import Album, Picture, PictureReading, Readings
from companion.store.album_folder import AlbumFolder

_OF_THE_ALBUM = {"name", "width_mm", "scale", "map_name", "outline", "kit_name", "skipped", "arranged"}


def overview(folder: AlbumFolder, number: int) -> dict[str, Json]:
    """With the positions of the turn of that number, or of the nearest that there is."""
    album, readings = folder.album(), folder.readings()
    read = readings.pictures if readings else {}
    shown = album.model_dump(include=_OF_THE_ALBUM) | {
        "pictures": [_picture(one, read.get(one.id)) for one in album.pictures],
        "examples": [{"name": one.piece.name, "face": one.face} for one in album.examples],
        "log_entries": len(album.log),
        "corrections": len(album.corrections),
        "to_gather": any(not one.whole for one in album.videos) or any(folder.inbox_path.glob("*/name")),
        "is_read": readings is not None and readings.basis == album.basis,
        "is_written": is_written(folder, album),
    }
    return shown | {
        "review": readings and _review(album, readings, whole_kit(folder, album, readings.map.width_mm), number)
    }


def _picture(picture: Picture, reading: PictureReading | None) -> dict[str, Json]:
    return picture.plain() | (reading or PictureReading()).model_dump(exclude={"blocks"})


def _review(album: Album, readings: Readings, kit: Kit, number: int) -> dict[str, Json]:
    followed = follow(album, readings, kit.pieces)
    turns, number = followed.turns, min(max(number, 1), len(followed.turns))
    return {
        "map": readings.map.model_dump(include={"page", "width_mm", "height_mm", "remarks"}),
        "never_bare": bool(readings.map.never_bare),
        "pieces": [kit.pieces[name].plain() for name in troops(kit)],
        "lapsed": followed.lapsed,
        "turns": [
            {
                "pictures": [one.id for one in turn.pictures],
                "doubts": sum(bool(one.block.doubt) for one in turn.positions),
            }
            for turn in turns
        ],
        "turn": number,
        "positions": [_position(one) for one in sorted(turns[number - 1].positions, key=_urgency)] if turns else [],
        "before": _before(turns[: number - 1]),
    }


def _urgency(position: Position) -> tuple[bool, bool, bool, float]:
    block = position.block
    return not block.doubt, block.mark != "carried over", position.link != "guessed", block.confidence


def _position(position: Position) -> dict[str, Json]:
    block = position.block
    return {
        "unit": position.unit,
        "name": position.name,
        "key": block.key,
        "piece": block.piece,
        **block.place.plain(),
        "mark": block.mark,
        "link": position.link,
        "confidence": round(block.confidence, 2),
        "doubt": block.doubt,
        "picture": block.picture.name,
        "sha256": block.picture.sha256,
    }


def _before(turns: Sequence[Turn]) -> list[dict[str, Json]]:
    """Every unit of the earlier turns, where it last stood."""
    last = {one.unit: (number, turn, one) for number, turn in enumerate(turns, 1) for one in turn.positions}
    return [_position(one) | {"turn": number, "anchor": turn.pictures[0].id} for number, turn, one in last.values()]
