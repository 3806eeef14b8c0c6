"""A scenario's keys and values, spelt the one way that the game knows them."""

import datetime
import re
from collections.abc import Mapping

from companion.errors import BadInput
from companion.game.ruling import cells
from companion.game.values import Json

COUNTS = re.compile(r"men|horses|tons|points|scale|\w+[-_]paces", re.IGNORECASE)
"""The keys whose numbers run to thousands, and never to three decimals."""
_TEXTS = {"id", "name", "title", "briefing", "parent", "unit", "seat", "side", "piece", "troops", "start"}
_SWITCHES = {"true": True, "yes": True, "false": False, "no": False}


def respelt(document: Mapping[str, Json], where: str) -> dict[str, Json]:
    """What has the wrong form is passed on, for the scenario's own checks to name."""
    tidy = _entry(document, where)
    if isinstance(tidy.get("map"), dict):
        tidy["map"] = _entry(tidy["map"], where)
    if isinstance(tidy.get("options"), dict):
        tidy["options"] = {key: _option(value) for key, value in tidy["options"].items()}
    entries: list[dict[str, Json]] = []
    for table in ("seat", "body", "unit"):
        given = [tidy[table]] if isinstance(tidy.get(table), dict) else tidy.get(table)
        if isinstance(given, list) and all(isinstance(entry, dict) for entry in given):
            tidy[table] = [_entry(entry, where) for entry in given]
            entries += tidy[table]
    _match_ids(entries)
    return tidy


def _entry(entry: Mapping[str, Json], where: str) -> dict[str, Json]:
    tidy: dict[str, Json] = {}
    for typed, value in entry.items():
        if (key := re.sub("[- ]", "_", typed)) in tidy:
            raise BadInput(f"{where} has `{key[:40]}` twice in one table, spelt in two ways. Take one out.")
        tidy[key] = _number(key, value) if isinstance(value, str) and key not in _TEXTS else value
    return tidy


def _number(key: str, text: str) -> str | float:
    """A number in quotes may have a decimal comma, or its thousands set apart."""
    spaced = " ".join(text.split())
    as_count, as_measure = cells.number(spaced, whole=True), cells.number(spaced)
    if as_count is None or text.isdecimal() or (as_count != as_measure and not COUNTS.fullmatch(key)):
        return text
    return as_count


def _option(value: Json) -> Json:
    if isinstance(value, datetime.time):
        return value.strftime("%H:%M")
    if isinstance(value, str) and re.fullmatch(r"[a-z-]+", word := value.strip().lower()):
        return _SWITCHES.get(word, word)
    return value


def _match_ids(entries: list[dict[str, Json]]) -> None:
    """An id may be referred to in other letter case, unless two differ by that alone."""
    alike: dict[str, list[str]] = {}
    for entry in entries:
        if isinstance(entry.get("id"), str):
            alike.setdefault(entry["id"].strip().casefold(), []).append(entry["id"])
    for entry in entries:
        for key in ("parent", "unit"):
            if isinstance(entry.get(key), str) and len(ids := alike.get(entry[key].strip().casefold(), [])) == 1:
                entry[key] = ids[0]
