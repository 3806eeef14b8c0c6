"""An album's pieces: a kit that she gave, the examples that she tapped, and stock symbols for placing by hand."""

import shutil
from collections.abc import Collection

from companion.files.kit import Kit, read_kit
from companion.files.pictures import read_face
from companion.game.proposing.pieces import MARKER_KINDS
from companion.resources import KITS
from companion.store.album import Album, digest
from companion.store.album_folder import AlbumFolder, sha256_of
from companion.store.folder import write_kit

SYMBOLS = KITS / "prussian" / "kit.toml"


def with_kit(folder: AlbumFolder, album: Album, kit: Kit) -> Album:
    for face in kit.faces.values():
        read_face(face)
    faces = [sha256_of(face, str(face)) for face in kit.faces.values()]
    index = folder.path / f"kit-{digest(kit.pieces, faces)}" / "kit.toml"
    if not index.is_file():
        with folder.writing():
            shutil.rmtree(index.parent, ignore_errors=True)
            write_kit(kit, index)
    return album.but(kit=index.relative_to(folder.path).as_posix(), kit_name=kit.name)


def given_kit(folder: AlbumFolder, album: Album) -> Kit | None:
    return read_kit(folder.path / album.kit) if album.kit else None


def sought_kit(folder: AlbumFolder, album: Album, width_mm: float) -> Kit | None:
    """What the camera looks for."""
    kit = given_kit(folder, album) or Kit("examples", {}, {})
    for example in album.examples:
        piece, scale = example.piece, width_mm / example.width_mm
        frontage, depth = (round(side * scale, 1) for side in piece.footprint_mm)
        kit.pieces[piece.name] = piece.but(size_mm=(frontage, depth, piece.size_mm[2]))
        kit.faces[piece.name] = folder.path / example.face
    return kit if kit.pieces else None


def whole_kit(folder: AlbumFolder, album: Album, width_mm: float) -> Kit:
    """What a position may be. A symbol is there if she gave no kit, or has used it."""
    kit, symbols = sought_kit(folder, album, width_mm) or Kit("symbols", {}, {}), read_kit(SYMBOLS)
    used = {one.piece for one in album.corrections}
    for name, piece in symbols.pieces.items():
        if name not in kit.pieces and (name in used or not album.kit):
            kit.pieces[name], kit.faces[name] = piece, symbols.faces[name]
    return kit


def troops(kit: Kit) -> Collection[str]:
    return [name for name, piece in kit.pieces.items() if piece.kind not in MARKER_KINDS]
