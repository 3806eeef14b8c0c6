"""From a view to a turn's entry in the record. Only the keys that are named here get through."""

from collections import defaultdict
from collections.abc import Iterable, Mapping, Sequence

from pydantic_core import to_jsonable_python

from companion.game.field.units import LOST, MEN
from companion.game.values import Json

Entry = dict[str, Json]

_OF_A_TURN = ("turn", "time", "phase", "place", "apart", "facts", "reports")
_ON_THE_MAP = ("units", "sightings")
MEASURES = "measures"
"""The panel in which a game that counts no men gives its own strengths: by title, and then by side."""
_CHARTS = {"men": "Men on the map", "lost": "Men lost", "units": "Units on the map"}


class Scribe:
    """Writes one seat's entries, or the truth's. What has not changed since the last is shared, to save memory."""

    def __init__(self, sheet_mm: tuple[float, float] | None) -> None:
        """With `sheet_mm`, each position is also given as shares of the map."""
        self._sheet_mm = sheet_mm
        self._last: dict[tuple[str, str], Entry] = {}

    def entry(self, view: Mapping[str, Json]) -> Entry:
        entry: Entry = to_jsonable_python({key: view[key] for key in _OF_A_TURN if key in view})
        for key in _ON_THE_MAP:
            placed = (self._with_shares(one) for one in view[key] if one["x_mm"] is not None)
            entry[key] = self._shared(key, placed)
        return entry | {
            "bodies": self._shared("bodies", view["bodies"]),
            "strength": _strength(view["units"]),
            "measures": view["panels"].get(MEASURES, {}),
        }

    def _with_shares(self, unit: Entry) -> Entry:
        if self._sheet_mm is None:
            return unit
        width_mm, height_mm = self._sheet_mm
        return unit | {"x_share": round(unit["x_mm"] / width_mm, 5), "y_share": round(unit["y_mm"] / height_mm, 5)}

    def _shared(self, key: str, items: Iterable[Entry]) -> list[Entry]:
        found = []
        for item in to_jsonable_python(list(items)):
            if self._last.get((key, item["id"])) != item:
                self._last[key, item["id"]] = item
            found.append(self._last[key, item["id"]])
        return found


def _strength(units: Iterable[Entry]) -> dict[str, Entry]:
    """For each side: its units and men on the map, and all its men lost. Men are None where none are counted."""
    sides: dict[str, Entry] = {}
    for unit in units:
        side = sides.setdefault(unit["side"], {"units": 0, "men": None, "lost": None})
        men, lost, on_map = unit["attrs"].get(MEN), unit["attrs"].get(LOST, 0), unit["x_mm"] is not None
        side["units"] += on_map
        if isinstance(men, int | float):
            side["men"] = round((side["men"] or 0) + on_map * max(0, men - lost), 2)
            side["lost"] = round((side["lost"] or 0) + lost, 2)
    return dict(sorted(sides.items()))


def charts(entries: Sequence[Entry]) -> dict[str, dict[str, list[float]]]:
    """By title and side, a figure for each entry."""
    turns = [entry["measures"] or _usual_measures(entry["strength"]) for entry in entries]
    sides: dict[str, set[str]] = defaultdict(set)
    for measures in turns:
        for title, figures in measures.items():
            sides[title].update(figures)
    return {
        title: {side: [measures.get(title, {}).get(side, 0) for measures in turns] for side in sorted(sides[title])}
        for title in sides
    }


def _usual_measures(strength: Mapping[str, Entry]) -> dict[str, Entry]:
    return {
        title: {side: has[key] for side, has in strength.items() if has[key] is not None}
        for key, title in _CHARTS.items()
    }


def name_of(unit: Entry) -> str:
    """An enemy has no name."""
    return str(unit.get("name") or unit.get("words") or f"{unit['side'].capitalize()} {unit['kind']}")
