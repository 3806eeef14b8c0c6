"""The four range bands of each weapon."""

from typing import get_args

from companion.game.ruling.tables import Figure, Tables
from companion.rules.reisswitz.record import Calibre

SMALL_CANISTER, LOW_ELEVATION, HIGH_ELEVATION, BOUNCING_SHOT = range(4)
CANISTER = (SMALL_CANISTER, LOW_ELEVATION)
NAMES = ("small canister", "large canister or low elevation", "high elevation", "bouncing shot")


def limits(firer: str, tables: Tables) -> Figure:
    return tables[f"fire.{firer if firer in get_args(Calibre) else 'small-arms'}.bands"]


def band_at(firer: str, paces: float | None, tables: Tables) -> int | None:
    """From 0, or None out of reach. A boundary belongs to the nearer band, and no range at all to the first."""
    return next((band for band, limit in enumerate(limits(firer, tables).value) if (paces or 0) <= limit), None)
