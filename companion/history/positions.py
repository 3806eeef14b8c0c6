"""A record as one row for each unit in each turn: CSV for spreadsheets, and GeoJSON for map programs."""

import codecs
import csv
import re
from collections.abc import Iterator
from typing import IO

from pydantic_core import to_json

from companion.game.field.units import LOST, MEN
from companion.game.values import Json
from companion.history.chronicle import Chronicle
from companion.history.entries import Entry, name_of

_OF_A_UNIT = ("id", "name", "side", "kind", "status", "last_seen", "told_by")
_OF_ITS_STATE = ("facing_deg", "men", "lost", "condition")
_OF_ITS_PROVENANCE = ("picture", "sha256", "confidence", "mark", "link", "doubt")
# A spreadsheet that is set to semicolons or tabs starts a cell after one, even inside quotes.
_FORMULA = re.compile(r'(^|[;\t\r\n])(?=[\s"]*[=+\-@\uff1d\uff0b\uff0d\uff20])|^(?=[\t\r])')


def write_csv(record: Chronicle, file: IO[bytes]) -> None:
    # Without this mark Excel reads UTF-8 in the computer's own code page.
    file.write(codecs.BOM_UTF8)
    columns = ("game", "turn", "time", *_OF_A_UNIT, *_axes(record), *_OF_ITS_STATE, *_OF_ITS_PROVENANCE)
    sheet = csv.writer(codecs.getwriter("utf-8")(file))
    sheet.writerow(columns)
    for row in _rows(record):
        sheet.writerow(_as_text({"game": record["name"], **row}[column]) for column in columns)


def write_geojson(record: Chronicle, file: IO[bytes]) -> None:
    x, y = _axes(record)
    features = [
        {"type": "Feature", "geometry": {"type": "Point", "coordinates": [row[x], row[y]]}, "properties": row}
        for row in _rows(record)
    ]
    head = {
        "type": "FeatureCollection",
        "name": record["name"],
        "units": "mm" if record["map"]["width_known"] else "shares of the map",
        "positions": f"{record['positions']}. They are not longitude and latitude",
        "times_known": record["times_known"],
        "seat": record["seat"],
        "map": record["map"],
    }
    file.write(to_json(head | {"features": features}))


def _axes(record: Chronicle) -> tuple[str, str]:
    return ("x_mm", "y_mm") if record["map"]["width_known"] else ("x_share", "y_share")


def _rows(record: Chronicle) -> Iterator[Entry]:
    for turn in record["turns"]:
        for unit in (*turn["units"], *turn["sightings"]):
            status = "reported" if "source" in unit else "remembered" if "time" in unit else "present"
            known = {name: unit["attrs"].get(name) for name in (MEN, LOST)} | unit | unit.get("provenance", {})
            known |= {
                "name": name_of(unit),
                "status": status,
                "last_seen": unit.get("time"),
                "told_by": unit.get("source"),
            }
            columns = (*_OF_A_UNIT, *_axes(record), *_OF_ITS_STATE, *_OF_ITS_PROVENANCE)
            yield {"turn": turn["turn"], "time": turn["time"]} | {name: known.get(name) for name in columns}


def _as_text(value: Json) -> Json:
    """An apostrophe keeps a spreadsheet from running text as a formula."""
    return _FORMULA.sub(lambda found: f"{found[0]}'", value) if isinstance(value, str) else value
