"""Rendered photos of pieces laid out on a plain sheet."""

import io
from functools import cache

import numpy as np
from PIL import ExifTags, Image

from companion.files.kit import find_kit, read_kit
from companion.game.field.geometry import Place
from companion.resources import SCENARIOS
from companion.sim.table import SimulatedTable
from companion.vision.teach.photo import Photo

A4_MM = (297, 210)
MAP, MAP_WIDTH_MM = SCENARIOS / "the-crossing" / "map.jpg", 594
PLAIN_BLOCKS = {
    "red-long": ("#c8452a", (24, 10, 8)),
    "blue-long": ("#2f6f8f", (24, 10, 8)),
    "blue-square": ("#2f6f8f", (14, 14, 8)),
}
SECRET = b"Taken at 14 Acacia Avenue"
MARGIN_MM = 10
SMALL_PX = (1800, 1350)
WHITE, GREEN, PINK = (250, 250, 250), (130, 205, 140), (240, 150, 200)


@cache
def prussian():
    return read_kit(find_kit("prussian"))


def laid_out(names, facings=None, columns=6):
    """In rows across an A4 sheet."""
    rows = -(-len(names) // columns)
    xs, ys = (
        np.linspace(MARGIN_MM, mm - MARGIN_MM, 2 * n + 1)[1::2] for mm, n in zip(A4_MM, (columns, rows), strict=True)
    )
    facings = facings or [(7 * n) % 25 - 12 for n in range(len(names))]
    return [
        (name, Place(x_mm=xs[n % columns], y_mm=ys[n // columns], facing_deg=facing % 360))
        for n, (name, facing) in enumerate(zip(names, facings, strict=True))
    ]


def sheet_table(folder, kit, paper=GREEN, seed=0, frame_px=SMALL_PX):
    path = folder / "paper.png"
    Image.new("RGB", A4_MM, paper).save(path)
    return SimulatedTable(path, A4_MM[0], kit, seed, frame_px)


def plain_kit(folder, blocks):
    """`blocks` gives each name its paint and size."""
    folder.mkdir(exist_ok=True)
    lines = []
    for name, (paint, size_mm) in blocks.items():
        Image.new("RGB", (8 * size_mm[0], 8 * size_mm[1]), paint).save(folder / f"{name}.png")
        lines += ["[[piece]]", f'name = "{name}"', f'side = "{name.split("-")[0]}"', 'kind = "plain"']
        lines += [f"size_mm = {list(size_mm)}", f'face = "{name}.png"']
        lines += [f"symmetry = {90 if size_mm[0] == size_mm[1] else 180}"]
    (folder / "kit.toml").write_text("\n".join(lines))
    return read_kit(folder / "kit.toml")


def jpeg(frame, **options):
    file = io.BytesIO()
    Image.fromarray(frame[..., ::-1]).save(file, "JPEG", quality=90, **options)
    return file.getvalue()


def photo_of(frame):
    return Photo.decode(jpeg(frame))


def corners_of(table, photo, size_mm):
    """Where the sheet's corners truly are."""
    return (table.camera.project(np.array([(0, 0), (1, 0), (1, 1), (0, 1)]) * size_mm) + 0.5) / photo.original_px


def with_metadata(frame):
    """A JPEG that lies on its side, as phones save them, and says where it was taken."""
    exif = Image.Exif()
    exif[ExifTags.Base.Orientation] = 6
    exif[ExifTags.Base.ImageDescription] = SECRET.decode()
    return jpeg(np.rot90(frame), exif=exif, comment=SECRET)
