"""Operations on pictures that several steps of teaching need."""

import io
from base64 import b64decode, b64encode
from typing import Literal

import cv2
import numpy as np
from PIL import Image

from companion.errors import BadInput
from companion.vision.raster import Array as Array
from companion.vision.raster import disc as disc
from companion.vision.raster import reduced as reduced

QUALITY = 92


def sampled(picture: Array, points_px: Array) -> Array:
    """The picture at a two-dimensional array of places."""
    x_px, y_px = (np.ascontiguousarray(points_px[..., axis], np.float32) for axis in (0, 1))
    return cv2.remap(picture, x_px, y_px, cv2.INTER_LINEAR, borderMode=cv2.BORDER_REPLICATE)


def times(picture: Array, gain: Array) -> Array:
    """The gain may be a coarser picture."""
    return cv2.multiply(picture, cv2.resize(gain.astype(np.float32), picture.shape[1::-1]), dtype=cv2.CV_8U)


def encoded(picture: Array, kind: Literal["png", "jpeg", "webp"]) -> bytes:
    """A file that holds a BGR or BGRA picture, and nothing else."""
    order = cv2.COLOR_BGRA2RGBA if picture.shape[2] == 4 else cv2.COLOR_BGR2RGB
    file = io.BytesIO()
    Image.fromarray(cv2.cvtColor(picture, order)).save(file, kind, quality=QUALITY)
    return file.getvalue()


def as_data_url(picture: Array, kind: Literal["png", "jpeg", "webp"]) -> str:
    return f"data:image/{kind};base64,{b64encode(encoded(picture, kind)).decode()}"


def from_data_url(url: str) -> bytes:
    try:
        return b64decode(url.rpartition(",")[2], validate=True)
    except ValueError:
        raise BadInput("A picture is not a data URL in base 64. Send the photo again.") from None
