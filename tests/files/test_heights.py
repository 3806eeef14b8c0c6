import numpy as np
import pytest
from PIL import Image

from companion.errors import BadInput
from companion.files.heights import read_heights

RAMP = np.tile(np.linspace(0, 1, 60), (40, 1))
GREY = Image.fromarray((RAMP * 255).round().astype(np.uint8))
DEEP = Image.fromarray((RAMP * 65535).round().astype(np.uint16))


def saved(image, path, **options):
    image.save(path, **options)
    return path


@pytest.mark.parametrize(
    ("image", "name", "within_m"),
    [
        *((GREY.convert(mode), "h.png", 0.25) for mode in ("L", "RGB", "RGBA", "P")),
        (GREY.convert("RGB"), "h.jpg", 1.5),
        (DEEP, "h.png", 0.002),
        (DEEP, "h.tif", 0.002),
        (Image.fromarray(RAMP.astype(np.float32)), "h.tif", 0.002),
    ],
)
def test_black_is_the_lowest_ground_and_white_the_highest(tmp_path, image, name, within_m):
    heights = read_heights(saved(image, tmp_path / name), 50, 150, (600, 400))
    assert heights.metres() == pytest.approx(50 + 100 * RAMP, abs=within_m)


def test_a_picture_is_turned_upright_and_a_large_one_reduced(tmp_path):
    exif = Image.Exif()
    exif[0x0112] = 6
    path = saved(GREY.resize((3000, 2000)).rotate(90, expand=True), tmp_path / "h.png", exif=exif)
    metres = read_heights(path, 0, 100).metres()
    assert metres.shape == (427, 640)
    assert (metres[0, 0], metres[0, -1]) == pytest.approx((0, 100), abs=1)


@pytest.mark.parametrize(
    ("image", "terms", "words"),
    [
        (Image.new("RGB", (9, 9), "green"), (0, 9), "is in colour"),
        (GREY, (9, 9), "must be greater"),
        (GREY, (0, 9, (400, 600)), "not the shape of the map"),
        (Image.new("F", (9, 9), -32768), (0, 9), "no shades of grey"),
    ],
)
def test_what_would_give_wrong_heights_is_refused(tmp_path, image, terms, words):
    with pytest.raises(BadInput, match=words):
        read_heights(saved(image, tmp_path / "h.tif"), *terms)
