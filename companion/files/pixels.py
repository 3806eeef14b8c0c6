"""A decoded picture's pixels, whatever their depth and colour space, in the few forms that the rest takes."""

import io
from contextlib import suppress

import numpy as np
from numpy.typing import NDArray
from PIL import Image, ImageCms

_STRIP_ROWS = 32


def in_eight_bits(image: Image.Image) -> Image.Image:
    if image.mode.startswith(("I", "F")):
        return _deep_grey(image)
    if image.mode == "CMYK" and (profile := image.info.get("icc_profile")):
        with suppress(ImageCms.PyCMSError):
            screen = ImageCms.createProfile("sRGB")
            image = ImageCms.profileToProfile(image, io.BytesIO(profile), screen, outputMode="RGB") or image
    mode = "RGBA" if image.has_transparency_data else "L" if image.mode in ("1", "L") else "RGB"
    return image if image.mode == mode else image.convert(mode)


def _deep_grey(image: Image.Image) -> Image.Image:
    """Scanners put 10, 12 or 14 bits into 16, so white is the top of the bits in use. Pillow would clip at 255."""
    levels = np.nan_to_num(np.array(image, dtype=np.float32), copy=False, posinf=0)
    peak = float(levels.max())
    white = 1 if image.mode == "F" and peak <= 1 else 2 ** max(8, int(peak).bit_length()) - 1
    levels *= 255 / white
    return Image.fromarray(levels.clip(0, 255, out=levels).round(out=levels).astype(np.uint8))


def on_white(image: Image.Image) -> Image.Image:
    if image.mode == "RGB":
        return image
    paper = Image.new("RGB", image.size, "white")
    paper.paste(image, mask=image if image.mode == "RGBA" else None)
    return paper


def as_array(image: Image.Image, channels: str) -> NDArray[np.uint8]:
    """By strips, which stay in the processor's cache and spare two copies of the whole."""
    pixels = np.empty((image.height, image.width, len(channels)), np.uint8)
    for top in range(0, image.height, _STRIP_ROWS):
        strip = pixels[top : top + _STRIP_ROWS]
        data = image.crop((0, top, image.width, top + len(strip))).tobytes("raw", channels)
        strip.ravel()[:] = np.frombuffer(data, np.uint8)
    return pixels


def bare_jpeg(image: Image.Image, quality: int) -> bytes:
    """Pixels and nothing else: no place, time or camera."""
    image = on_white(image)
    image.info.clear()
    jpeg = io.BytesIO()
    image.save(jpeg, "JPEG", quality=quality)
    return jpeg.getvalue()
