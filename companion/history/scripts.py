"""Text in any script as a picture. Pango shapes it, and takes each letter from whichever font here has it."""

import html
from functools import lru_cache
from pathlib import Path

import pyvips
import reportlab
from PIL import Image

_OWN_FONT = Path(reportlab.__file__).with_name("fonts") / "Vera.ttf"
"""A computer with no desktop may have no font at all."""


@lru_cache(maxsize=256)
def inked(text: str, size_px: int, room_px: int = 0) -> Image.Image:
    """A mask of the letters, cropped to their ink, and wrapped if there is a `room_px`."""
    words = "".join(letter for letter in " ".join(text.split()) if letter.isprintable() or letter in "\u200c\u200d")
    try:
        ink = pyvips.Image.text(
            html.escape(words),
            font=f"Bitstream Vera Sans {size_px}px",
            fontfile=str(_OWN_FONT),
            width=room_px,
            wrap="word-char",
        )
        return Image.frombytes("L", (ink.width, ink.height), bytes(ink.write_to_memory()))
    except pyvips.Error:  # There is nothing to draw.
        return Image.new("L", (1, 1))
